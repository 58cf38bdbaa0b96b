#pragma once

#include "compiler/publish/map/StoryMap.h"

namespace ff::map {

/// The tree of the shortest ways to each place: from the start, or else from the first that is left
/// over.
class ShortestPaths {
 public:
  explicit ShortestPaths(const StoryMap& map);

  std::optional<std::size_t> parentOf(std::size_t vertex) const { return nodes_[vertex].parent; }
  std::size_t depthOf(std::size_t vertex) const { return nodes_[vertex].depth; }
  bool isLeaf(std::size_t vertex) const { return nodes_[vertex].size == 1; }
  /// Each place, and then those whose ways pass through it.
  std::vector<std::size_t> preorder() const;

  bool isNearer(std::size_t vertex, std::size_t other) const {
    return nodes_[vertex].rank < nodes_[other].rank;
  }
  bool isOnWayTo(std::size_t vertex, std::size_t goal) const;
  /// Whether the ways to both parted a step or two ago, so that they are drawn side by side.
  bool areNeighbours(std::size_t one, std::size_t other) const;

 private:
  struct Node {
    /// Its position in `order_`, once it is found.
    std::optional<std::size_t> rank;
    std::optional<std::size_t> parent;
    std::size_t depth = 0;
    /// It and those whose ways pass through it have the `size` numbers from `first`.
    std::size_t first = 0;
    std::size_t size = 1;
  };

  void search(std::size_t root, const std::vector<std::vector<std::size_t>>& successors);
  void numberDescendants();
  std::size_t twoStepsBefore(std::size_t vertex) const;

  std::vector<Node> nodes_;
  std::vector<std::size_t> order_;
};

}  // namespace ff::map
