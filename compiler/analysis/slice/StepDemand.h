#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/LiveCells.h"

namespace ff::analysis {

/// What one step has to do for the rest of the game to come out right.
struct StepDemand {
  /// Without it the game could go another way. Prose, and all that only feeds prose, is not needed.
  bool isNeeded = false;
  /// The cap of the value that it writes.
  Word resultCap = kDead;
  /// The cells that it has to read or write.
  absl::InlinedVector<Slot, 4> touched;
};

/// The backward transfer function: turns the cells that are live after a step into those live
/// before it. `isRelevantBranch` says that the step is a conditional jump whose two sides differ in
/// something that is needed.
StepDemand propagateDemand(const Bytecode& code, const Assumptions& assumptions,
                           const FlowStep& step, bool isRelevantBranch, LiveCells& live);

}  // namespace ff::analysis
