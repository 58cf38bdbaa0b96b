#pragma once

#include <algorithm>
#include <limits>

#include "compiler/analysis/explore/Graph.h"

namespace ff::analysis {

/// A graph's strongly connected components, each after all that it leads to.
class Components {
 public:
  Components() = default;

  /// Tarjan's algorithm, on a stack of its own.
  Components(std::size_t nodes, auto targetsOf) : indexOf_(nodes, kUnseen) {
    struct Frame {
      NodeId node;
      std::uint32_t nextEdge;
      /// The lowest place on `open` that it is known to reach.
      std::uint32_t lowest;
    };
    std::vector<Frame> frames;
    std::vector<NodeId> open;
    std::vector<std::uint32_t> placeOf(nodes, kUnseen);
    const auto begin = [&](NodeId node) {
      frames.push_back({node, 0, placeOf[node] = open.size()});
      open.push_back(node);
    };
    members_.reserve(nodes);
    for (NodeId root = 0; root < nodes; ++root) {
      if (placeOf[root] == kUnseen) begin(root);
      while (!frames.empty()) {
        Frame& frame = frames.back();
        const std::span<const NodeId> targets = targetsOf(frame.node);
        if (frame.nextEdge < targets.size()) {
          const NodeId target = targets[frame.nextEdge++];
          if (placeOf[target] == kUnseen) {
            begin(target);
          } else if (indexOf_[target] == kUnseen) {
            frame.lowest = std::min(frame.lowest, placeOf[target]);
          }
          continue;
        }
        const Frame done = frame;
        frames.pop_back();
        if (done.lowest == placeOf[done.node]) close(open, done.lowest);
        if (!frames.empty()) frames.back().lowest = std::min(frames.back().lowest, done.lowest);
      }
    }
  }

  explicit Components(const Graph& graph)
      : Components(graph.size(), [&](NodeId node) { return graph.targetsOf(node); }) {}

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
