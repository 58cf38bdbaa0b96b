#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/analysis/flow/StrongComponents.h"

namespace ff::analysis {

/// A Markov decision process: at each node, the dice or the reader pick an edge. No edge leads from
/// a node to itself.
class DecisionGraph {
 public:
  enum class Kind : std::uint8_t {
    /// It has no edges, and its value comes from outside the graph.
    Leaf,
    Chance,
    /// The weights are those of a reader who picks at random.
    Choice,
  };

  struct Edge {
    NodeId target = 0;
    double weight = 0;
  };

  std::size_t size() const { return nodes_.size(); }
  Kind kindOf(NodeId id) const { return nodes_[id].kind; }
  /// A node that is not a leaf and has no edges is one that the game never gets past.
  std::span<const NodeId> targetsOf(NodeId id) const {
    return std::span(targets_).subspan(nodes_[id].firstEdge, nodes_[id].edges);
  }
  std::span<const double> weightsOf(NodeId id) const {
    return std::span(weights_).subspan(nodes_[id].firstEdge, nodes_[id].edges);
  }

  NodeId addLeaf() {
    nodes_.emplace_back();
    return nodes_.size() - 1;
  }

  /// Adds a node that has the same edges as one of another graph.
  void addCopy(const DecisionGraph& other, NodeId id);

  /// Gives a leaf its kind and its edges, and normalises their weights. Edges to one target are
  /// merged. A self-loop is dropped, since taking it changes nothing.
  void connect(NodeId id, Kind kind, std::vector<Edge>& edges);

 private:
  struct Node {
    std::uint32_t firstEdge = 0;
    std::uint32_t edges = 0;
    Kind kind = Kind::Leaf;
  };

  std::vector<Node> nodes_;
  std::vector<NodeId> targets_;
  std::vector<double> weights_;
};

/// A set of nodes that is cleared in constant time, for walking a small part of a large graph many
/// times.
class NodeMarks {
 public:
  void clear() { ++current_; }
  bool has(NodeId id) const { return id < marks_.size() && marks_[id] == current_; }

  /// False if the node was already in the set.
  bool add(NodeId id) {
    if (id >= marks_.size()) marks_.resize(id + 1 + (id / 4));
    const bool isNew = marks_[id] != current_;
    marks_[id] = current_;
    return isNew;
  }

 private:
  std::vector<std::uint32_t> marks_;
  std::uint32_t current_ = 1;
};

}  // namespace ff::analysis
