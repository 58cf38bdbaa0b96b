#pragma once

#include "compiler/analysis/reduce/Demand.h"

namespace ff::analysis {

/// The part of a flow that decides how the game goes.
struct Slice {
  struct Part {
    Duty duty;
    /// Before the step.
    Needs needs;
    /// The first needed step that runs from this one on, which may be itself.
    StepId firstNeeded = kNoStep;
    /// A loop comes back to it. It is always kept, since the loop might not end.
    bool startsLoop = false;
    bool decides = false;
  };

  /// By step.
  std::vector<Part> parts;
  /// The steps that can run, each before its successors, loops aside.
  std::vector<StepId> order;
};

/// Works out what each section needs from those before it, and so the slice of each flow.
class Slicer {
 public:
  Slicer(const Bytecode& code, const Premises& premises, const std::vector<Flow>& flows);

  /// It is worked out anew, since all of them together would take much memory.
  Slice sliceOf(Word section) const;

 private:
  bool update(Slice& slice, Word section, StepId id) const;

  const Bytecode& code_;
  const Premises& premises_;
  const std::vector<Flow>& flows_;
  /// By section.
  std::vector<Needs> atEntries_;
};

}  // namespace ff::analysis
