#pragma once

#include "compiler/analysis/statespace/KernelRunner.h"

namespace ff::analysis {

/// How much of a game one edge of a kernel's graph can stand for.
struct Pace {
  /// The instructions of one transition.
  std::size_t mostSteps = 0;
  /// The transitions, since those from a node to itself are left out of a graph. Only about 1 game
  /// in 10^15 takes more.
  double mostRepeats = 1;

  /// `edges` are all those of `node`.
  void noteRepeats(NodeId node, std::span<const DecisionGraph::Edge> edges);
  /// The most drift that an edge can have in a region of the kernel.
  double driftPerEdge(const Drift& drift) const {
    return (drift.perTransition + (drift.perStep * static_cast<double>(mostSteps))) * mostRepeats;
  }
};

/// The states inside one kernel, shared by all the regions that use it.
struct KernelGraph {
  DecisionGraph graph;
  KeyTable keys;
  /// By node. A waiting node is a leaf of the graph until it has been expanded.
  std::vector<ControlState> controls;
  /// The number of waiting nodes that have not been expanded, and a node that none of them precede.
  std::size_t unexpanded = 0;
  NodeId expandedUpTo = 0;
  Pace pace;
  /// Its part of a `SearchUsage`.
  std::size_t bytes = 0;

  /// The nodes at which the kernel is entered, and those at which a game leaves it or ends.
  std::vector<NodeId> entries;
  std::vector<NodeId> exits;
  /// Each node's index in `entries` or `exits`. Groups use these as ids because they are dense.
  std::vector<std::uint32_t> ranks;

  bool isUnexpanded(NodeId node) const {
    return controls[node].role == ControlState::Role::Waiting &&
           graph.kindOf(node) == DecisionGraph::Kind::Leaf;
  }
  NodeId firstUnexpanded() {
    while (expandedUpTo < graph.size() && !isUnexpanded(expandedUpTo)) ++expandedUpTo;
    return expandedUpTo;
  }
};

/// What a search has used of its budget.
struct SearchUsage {
  std::size_t states = 0;
  /// An estimate, with an allowance for solving.
  std::size_t bytes = 0;
  /// A relaxation's count for more, as they take longer.
  std::size_t transitions = 0;

  SearchUsage operator+(const SearchUsage& other) const {
    return {states + other.states, bytes + other.bytes, transitions + other.transitions};
  }
  bool isBelow(const SearchUsage& limit) const {
    return states < limit.states && bytes < limit.bytes && transitions < limit.transitions;
  }
};

/// Adds nodes and edges to kernels' graphs.
class GraphExpander {
 public:
  GraphExpander(const Book& book, const Reduction& reduction, TextPool texts)
      : runner_(book, reduction, std::move(texts)) {}

  KernelRunner& runner() { return runner_; }
  SearchUsage usage() const { return usage_ + SearchUsage{0, runner_.bytes(), runner_.work()}; }

  NodeId intern(KernelGraph& graph, std::string_view key) {
    return intern(graph, key, KeyTable::hashOf(key));
  }
  /// Works out the edges of a waiting node. If the watch throws, the node is left without any.
  void expand(const Kernel& kernel, KernelGraph& graph, NodeId node, BudgetWatch& watch);

  // The same for a batch of one graph's nodes, step by step.
  void beginBatch();
  void addToBatch(const KernelGraph& graph, NodeId node);
  /// It does not look at the graph, so any thread may do it. The nodes whose transitions would take
  /// too much memory are dropped from the batch.
  void runBatch(const Kernel& kernel, BudgetWatch& watch);
  void connectBatch(KernelGraph& graph);

 private:
  // These are small, since they pass from one core's cache to another's.
  struct BatchNode {
    NodeId id = 0;
    std::uint32_t keyBytes = 0;
    std::uint32_t edges = 0;
    DecisionGraph::Kind kind = DecisionGraph::Kind::Leaf;
  };
  struct BatchEdge {
    std::uint32_t keyBytes = 0;
    std::uint32_t hash = 0;
    double weight = 0;
  };

  NodeId intern(KernelGraph& graph, std::string_view key, std::uint32_t hash);
  /// Gives the node `edges_`.
  void connect(KernelGraph& graph, NodeId node, DecisionGraph::Kind kind);
  void addBatchEdge(const Transition& transition, std::size_t firstEdge);
  void addBytes(KernelGraph& graph, std::size_t bytes) {
    graph.bytes += bytes;
    usage_.bytes += bytes;
  }

  KernelRunner runner_;
  SearchUsage usage_;
  std::vector<DecisionGraph::Edge> edges_;

  // For the current batch.
  std::vector<BatchNode> batch_;
  std::vector<BatchEdge> batchEdges_;
  /// The keys of the nodes, and those of the edges' targets, end to end.
  std::string nodeKeys_;
  std::string targetKeys_;
  std::size_t mostSteps_ = 0;
};

}  // namespace ff::analysis
