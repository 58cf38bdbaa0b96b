#pragma once

#include "compiler/analysis/slice/FlowGraph.h"

// A *counter* is a number that moves by small steps, or a text that grows by short pieces. It has
// no true bound, but the slice takes it not to overflow: otherwise each one that a book keeps only
// for show would multiply its states without end.
//
// That is proved for any game whose *drift*, the sum of all those small steps, stays within a
// *headroom*. An analysis that cannot rule out a longer game must say so, or else start again
// without `Assumptions::trustsCounters`.
namespace ff::analysis {

struct ProgramSlice;

/// Bounds on the drift in a region, as shares of the headroom. They add up.
struct Drift {
  /// Each time that a game enters the region.
  double perVisit = 0;
  /// For each roll or answer that it waits for there, and for the entry.
  double perTransition = 0;
  /// For each instruction that the kernel runs.
  double perStep = 0;

  bool isZero() const { return perVisit + perTransition + perStep == 0; }
};

/// A step that no kernel runs on true values, and that can fail in a game with too much drift.
struct UncheckedStep {
  Word section = 0;
  StepId step = 0;
  /// The drift up to which it cannot fail: a sum of numbers, or for a text, of bytes.
  double headroom = 0;
};

class DriftAnalysis {
 public:
  /// Sets `mayFail` in the steps that are not to be trusted, so it must come before slicing.
  DriftAnalysis(const Bytecode& code, const Assumptions& assumptions,
                std::vector<FlowGraph>& flows);

  void addSection(Word section, const FlowGraph& flow, const ProgramSlice& slice);

  /// Once all sections are added. It is zero everywhere if no step is unchecked.
  Drift driftIn(Word section) const;
  const std::vector<UncheckedStep>& uncheckedSteps() const { return uncheckedSteps_; }

 private:
  /// For numbers, or for texts.
  struct Account {
    double headroom = std::numeric_limits<double>::infinity();
    /// By section, and not yet divided by the headroom.
    std::vector<Drift> drifts;
  };

  bool makesText(const FlowStep& step) const;
  Account& accountOf(const FlowStep& step) { return makesText(step) ? texts_ : numbers_; }
  void addDrifts(Word section, const FlowGraph& flow, const ProgramSlice& slice);

  const Bytecode& code_;
  /// The length up to which no text is too long, nor all of them together too many.
  double textLimit_;
  Account numbers_;
  Account texts_;
  std::vector<UncheckedStep> uncheckedSteps_;
};

}  // namespace ff::analysis
