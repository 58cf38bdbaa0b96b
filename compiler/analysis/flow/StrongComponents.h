#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace ff::analysis {

using NodeId = std::uint32_t;

/// A graph's strongly connected components, in reverse topological order.
class StrongComponents {
 public:
  StrongComponents() = default;

  /// Tarjan's algorithm, with an explicit stack.
  StrongComponents(std::size_t nodes, auto targetsOf) : indexOf_(nodes, kUnseen) {
    struct TarjanFrame {
      NodeId node;
      std::uint32_t nextEdge;
      /// The lowest position on `open` that the node is known to reach.
      std::uint32_t lowLink;
    };
    std::vector<TarjanFrame> frames;
    std::vector<NodeId> open;
    std::vector<std::uint32_t> positionOf(nodes, kUnseen);
    const auto begin = [&](NodeId node) {
      frames.push_back({node, 0, positionOf[node] = open.size()});
      open.push_back(node);
    };
    members_.reserve(nodes);
    for (NodeId root = 0; root < nodes; ++root) {
      if (positionOf[root] == kUnseen) begin(root);
      while (!frames.empty()) {
        TarjanFrame& frame = frames.back();
        const std::span<const NodeId> targets = targetsOf(frame.node);
        if (frame.nextEdge < targets.size()) {
          const NodeId target = targets[frame.nextEdge++];
          if (positionOf[target] == kUnseen) {
            begin(target);
          } else if (indexOf_[target] == kUnseen) {
            frame.lowLink = std::min(frame.lowLink, positionOf[target]);
          }
          continue;
        }
        const TarjanFrame done = frame;
        frames.pop_back();
        if (done.lowLink == positionOf[done.node]) close(open, done.lowLink);
        if (!frames.empty()) frames.back().lowLink = std::min(frames.back().lowLink, done.lowLink);
      }
    }
  }

  template <typename Graph>
    requires requires(const Graph& graph) { graph.targetsOf(NodeId()); }
  explicit StrongComponents(const Graph& graph)
      : StrongComponents(graph.size(), [&](NodeId node) { return graph.targetsOf(node); }) {}

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const NodeId> operator[](std::size_t index) const {
    return std::span(members_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }
  std::uint32_t indexOf(NodeId node) const { return indexOf_[node]; }

 private:
  static constexpr std::uint32_t kUnseen = std::numeric_limits<std::uint32_t>::max();

  void close(std::vector<NodeId>& open, std::size_t first) {
    for (; open.size() > first; open.pop_back()) {
      indexOf_[open.back()] = size();
      members_.push_back(open.back());
    }
    starts_.push_back(members_.size());
  }

  std::vector<NodeId> members_;
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<std::uint32_t> indexOf_;
};

}  // namespace ff::analysis
