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
  std::size_t edges() const { return targets_.size(); }
  Kind kindOf(NodeId id) const { return shapeOf(id).kind; }
  /// A node that is not a leaf and has no edges is one that the game never gets past.
  std::span<const NodeId> targetsOf(NodeId id) const {
    return std::span(targets_).subspan(nodes_[id].firstEdge, shapeOf(id).edges);
  }
  std::span<const double> weightsOf(NodeId id) const {
    return std::span(weights_).subspan(shapeOf(id).firstWeight, shapeOf(id).edges);
  }
  /// Far fewer than the edges, as a rule, since nodes with the same weights share them.
  std::size_t storedWeights() const { return weights_.size(); }

  NodeId addLeaf() {
    nodes_.emplace_back();
    return nodes_.size() - 1;
  }

  /// Gives a leaf its kind and its edges, and normalises their weights. Edges to one target are
  /// merged. A self-loop is dropped, since taking it changes nothing.
  void connect(NodeId id, Kind kind, std::vector<Edge>& edges);

 private:
  struct Node {
    std::uint32_t firstEdge = 0;
    std::uint32_t shape = 0;
  };
  struct Shape {
    std::uint32_t firstWeight = 0;
    std::uint32_t edges = 0;
    Kind kind = Kind::Leaf;
  };

  const Shape& shapeOf(NodeId id) const { return shapes_[nodes_[id].shape]; }
  /// The shape's weights are the last ones, and are dropped if an earlier shape will do.
  std::uint32_t intern(Shape shape);

  std::vector<Node> nodes_;
  std::vector<NodeId> targets_;
  /// The first is that of every leaf.
  std::vector<Shape> shapes_{1};
  std::vector<double> weights_;
  /// Shapes by their hash, where the newer replaces the older. It stays small enough to be quick.
  std::vector<std::uint32_t> recentShapes_;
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
