#pragma once

#include "compiler/analysis/solve/Effort.h"
#include "compiler/analysis/statespace/DecisionGraph.h"

namespace ff::analysis {

/// A smaller graph with the same best chances, each of whose nodes stands for several.
struct Quotient {
  /// No reader can go round in it for ever, so a game ends at a node that has no edges.
  DecisionGraph graph;
  /// By node of the original.
  std::vector<NodeId> classOf;
};

/// Merges each node that has one edge into its target, and each *end component* into a choice among
/// its ways out. That is a set of nodes in which the reader can stay, and get from any to any
/// other.
Quotient quotientOf(const DecisionGraph& graph, Effort& effort);

/// By node: those that have an edge to it.
class Sources {
 public:
  Sources(const DecisionGraph& graph, Effort& effort);

  std::span<const NodeId> operator[](NodeId node) const {
    return std::span(sources_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<NodeId> sources_;
};

}  // namespace ff::analysis
