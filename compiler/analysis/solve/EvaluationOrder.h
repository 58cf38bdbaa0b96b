#pragma once

#include "compiler/analysis/slice/SearchBudget.h"
#include "compiler/analysis/solve/ChanceBounds.h"

namespace ff::analysis {

/// An acyclic graph in a topological order that is quick to evaluate many times. Each node stands
/// after its targets and among others of its shape, so a pass reads memory in order and seldom
/// mispredicts a branch.
class EvaluationOrder {
 public:
  EvaluationOrder(const DecisionGraph& graph, const StrongComponents& components,
                  BudgetWatch& watch);

  std::span<const NodeId> leaves() const { return leaves_; }
  /// Fills in the decisions' chances from those of the leaves.
  void run(Policy policy, std::vector<ChanceBounds>& chances) const;

 private:
  std::vector<NodeId> leaves_;
  /// For each node of `copies_`, its id in the original graph. Edges keep the original ids.
  std::vector<NodeId> decisions_;
  DecisionGraph copies_;
};

}  // namespace ff::analysis
