#pragma once

#include <span>

#include "compiler/publish/map/LayoutPlan.h"
#include "compiler/publish/map/ShortestPaths.h"

namespace ff::map {

/// The room that a place needs, about the height at which lines meet it.
struct Extent {
  int width = 0;
  int above = 0;
  int below = 0;
};

/// Lines meet a place at `left` or `right`, at the height `middle`.
struct Position {
  int left = 0;
  int right = 0;
  int middle = 0;
};

/// Lays out a map of any size in linear time. The tree of shortest ways runs from left to right, a
/// column for each step, and is cut into *bands* of a few columns, which stand one below another. A
/// line stays in the gap between two columns, so none crosses a place; other links are signposts.
class TreeLayout {
 public:
  /// If it `drawsOnlyBranches`, each place has at most one line to it.
  TreeLayout(const StoryMap& map, bool drawsOnlyBranches);

  /// By link.
  const std::vector<Routing>& routings() const { return routings_; }
  /// Whether it is a line of the tree.
  bool isBranch(const Link& link) const;

  /// Both are by place. The top left corner is at 0, 0.
  std::vector<Position> place(std::span<const Extent> extents, int gap) const;

 private:
  std::size_t bandOf(std::size_t vertex) const;
  std::size_t columnOf(std::size_t vertex) const;
  Routing route(const Link& link, std::span<const Position> rows) const;

  ShortestPaths ways_;
  std::vector<std::size_t> preorder_;
  std::vector<Routing> routings_;
};

}  // namespace ff::map
