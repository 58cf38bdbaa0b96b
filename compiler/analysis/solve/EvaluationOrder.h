#pragma once

#include "compiler/analysis/slice/SearchBudget.h"
#include "compiler/analysis/solve/ChanceBounds.h"

namespace ff::analysis {

/// An acyclic graph in a topological order that is quick to evaluate many times. Each node has a
/// *place* after its targets and among others of its shape, so a pass reads and writes memory
/// nearly in order and seldom mispredicts a branch.
class EvaluationOrder {
 public:
  EvaluationOrder(const DecisionGraph& graph, const StrongComponents& components, Policy policy,
                  BudgetWatch& watch);

  /// They have the first places, in this order.
  std::span<const NodeId> leaves() const { return leaves_; }
  std::uint32_t placeOf(NodeId node) const { return places_[node]; }
  /// The number of edges on the longest path.
  std::uint32_t depth() const { return depth_; }

  /// Fills in the chances, by place, from those of the leaves.
  void run(std::vector<ChanceBounds>& chances) const;

 private:
  /// Consecutive places whose nodes have the same shape.
  struct Run {
    std::uint32_t nodes = 0;
    std::uint32_t edges = 0;
    bool takesBest = false;
  };

  std::vector<NodeId> leaves_;
  std::vector<std::uint32_t> places_;
  std::vector<Run> runs_;
  /// The places that the edges lead to, and the weights of the edges that need one.
  std::vector<std::uint32_t> targets_;
  std::vector<double> weights_;
  std::uint32_t depth_ = 0;
};

}  // namespace ff::analysis
