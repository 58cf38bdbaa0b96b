#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/analysis/slice/AbstractValue.h"

namespace ff::analysis {

using StepId = std::uint32_t;

inline constexpr StepId kNoStep = std::numeric_limits<StepId>::max();

/// A node of a flow graph: an instruction under one chain of calls, with what is known there.
struct FlowStep {
  Address address = 0;
  /// The `Call` that it runs under.
  StepId caller = kNoStep;
  /// Only the feasible ones. If a conditional jump or a skip has two, the second is its target.
  absl::InlinedVector<StepId, 2> successors;
  /// Where an `Offer` leads, or where a `Choose` goes on with an action.
  StepId body = kNoStep;

  /// The ranges of its input operands, by position.
  std::array<ValueRange, kMaxOperands> ranges;
  /// What it may read or write through a pointer.
  SlotRange pointee;
  /// The most by which it moves a counter away from 0, or lengthens a text that grows like one.
  Word drift = 0;
  /// Unless 0, it is taken not to fail because its result's magnitude or length is within this.
  Word assumedBound = 0;
  /// The pointer has only one value.
  bool isPointeeExact = false;
  /// It makes a pointer from an index, which is its third operand.
  bool takesIndex = false;
  bool mayFail = false;
  /// It looks into a text that the reader may have typed.
  bool inspectsTypedText = false;
  /// It makes a text, or reads one that the game may have made.
  bool handlesMadeText = false;
  bool hasPendingOffers = false;
};

/// The control-flow graph of a section or of the set-up, with every call inlined and every
/// infeasible branch left out.
struct FlowGraph {
  /// The first is the entry. There are none if the section is unreachable.
  std::vector<FlowStep> steps;
  /// The sections that it may jump to.
  std::vector<Word> exits;

  /// The addresses of the calls that a step runs under, from the outermost in.
  std::vector<Address> callsAbove(StepId id) const;
};

/// What the analysis assumes beyond the code: how a game starts, and where a computed jump can go.
struct Assumptions {
  struct InitialValue {
    Slot slot = 0;
    Word value = 0;
    Word textBytes = 0;
  };

  /// These two are an `Opening`, with its texts interned as handles.
  Word firstSection = 0;
  std::vector<InitialValue> settings;
  /// The sections that a value of type `section` can hold, in ascending order.
  std::vector<Word> storedSections;
  /// Whether variables may be forgotten later, for which each kernel needs its `facts`.
  bool isRelaxable = false;
  /// Whether a counter that moves by small steps is taken not to overflow; see Drift.h.
  bool trustsCounters = true;
};

/// The sections to which a `Goto` or a `GotoValue` in the flow of `section` may lead.
std::vector<Word> destinationsOf(const Instruction& jump, const FlowStep& step, Word section,
                                 const Assumptions& assumptions);

/// What a `CurrentSection` or a `CurrentNumber` gives in the flow of `section`.
Word currentSectionValue(const Bytecode& code, const Instruction& instruction, Word section);

}  // namespace ff::analysis
