#pragma once

#include "compiler/analysis/explore/Components.h"
#include "compiler/analysis/solve/Chances.h"

namespace ff::analysis {

/// A graph without cycles, laid out for working out all of its chances many times. Each decision
/// stands after its targets and among others of its shape, so a pass reads memory in order and
/// seldom mispredicts a branch.
class Schedule {
 public:
  Schedule(const Graph& graph, const Components& components);

  std::span<const NodeId> leaves() const { return leaves_; }
  /// Fills in the decisions' chances from those of the leaves.
  void run(Policy policy, std::vector<Bounds>& chances) const;

 private:
  std::vector<NodeId> leaves_;
  /// The id of each of `copies_` in the graph. Their targets are ids in the graph too.
  std::vector<NodeId> decisions_;
  Graph copies_;
};

}  // namespace ff::analysis
