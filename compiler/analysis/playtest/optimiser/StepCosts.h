#pragma once

#include "compiler/analysis/slice/FlowGraph.h"

namespace ff::playtest {

/// Bounds the steps that a `Machine` takes in one flow graph, so that a simulated game need count
/// them only on entering it and on going round a loop, and the optimiser need not think of them.
///
/// The bound also proves that counters do not overflow (see slice/Drift.h): a step of a counter is
/// charged so much that `kMaxChargedSteps` keep the drift within the headroom.
class StepCosts {
 public:
  /// `order` has the steps that can run, in reverse post-order.
  StepCosts(const analysis::Bytecode& code, const analysis::Assumptions& assumptions,
            const analysis::FlowGraph& flow, std::span<const analysis::StepId> order);

  /// Enough for any path that takes no back edge.
  std::uint32_t ofEntry() const { return saturated(longest_); }
  bool isBackEdge(analysis::StepId from, analysis::StepId to) const {
    return ranks_[to] <= ranks_[from];
  }
  /// What going back adds to the longest path that is left.
  std::uint32_t ofBackEdge(analysis::StepId from, analysis::StepId to) const {
    return saturated(after_[from] - std::min(before_[to], after_[from]));
  }

 private:
  static std::uint32_t saturated(std::uint64_t steps);

  // By step: its place in the order, and the longest path from the entry up to it and through it.
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint64_t> before_;
  std::vector<std::uint64_t> after_;
  std::uint64_t longest_ = 0;
};

/// Whether the bound covers all that the instruction is charged. Any other must always run.
bool hasKnownCost(const analysis::Instruction& instruction, const analysis::FlowStep& step);

/// Whether the bound proves that the instruction does not fail.
bool cannotFail(const analysis::FlowStep& step);

}  // namespace ff::playtest
