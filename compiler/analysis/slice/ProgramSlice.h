#pragma once

#include "compiler/analysis/slice/ReductionBudget.h"
#include "compiler/analysis/slice/StepDemand.h"

namespace ff::analysis {

/// The backward slice of a flow graph: the steps that decide how the game goes.
struct ProgramSlice {
  struct StepInfo {
    StepDemand demand;
    /// The cells that are live before the step.
    LiveCells live;
    /// The first needed step that runs from this one on, which may be itself.
    StepId firstNeeded = kNoStep;
    /// It is a loop header. It is always kept, since the loop might not end.
    bool startsLoop = false;
    /// It is a conditional jump whose two sides reach different needed steps.
    bool isRelevantBranch = false;
  };

  ReductionBudget::Lease lease;
  /// By step.
  std::vector<StepInfo> byStep;
  /// The steps that can run, in reverse post-order.
  std::vector<StepId> order;
};

/// Computes liveness across sections to a fixed point, and from that the slice of each flow graph.
class Slicer {
 public:
  Slicer(const Bytecode& code, const Assumptions& assumptions, const std::vector<FlowGraph>& flows,
         ReductionBudget& budget);

  /// It is recomputed on each call, since keeping all slices would take too much memory.
  ProgramSlice sliceOf(Word section) const;

 private:
  bool update(ProgramSlice& slice, Word section, StepId id) const;

  const Bytecode& code_;
  const Assumptions& assumptions_;
  const std::vector<FlowGraph>& flows_;
  ReductionBudget& budget_;
  /// The cells that are live at each section's entry.
  std::vector<LiveCells> atEntries_;
};

}  // namespace ff::analysis
