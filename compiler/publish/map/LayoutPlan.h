#pragma once

#include "compiler/publish/map/StoryMap.h"

namespace ff::map {

/// How a link is drawn. Lines that run the length of a map are what makes a large one unreadable,
/// and slow to lay out.
enum class Routing : std::uint8_t {
  Onward,
  Back,      ///< To an earlier place, against the flow of the map.
  Signpost,  ///< To a small sign that names the far place.
};

/// Graphviz's time grows with the square of a map's size, and for a large one would be too long.
bool isLarge(const StoryMap& map);

/// What is settled before Graphviz is asked.
struct LayoutPlan {
  /// By link. Every place that has a way in from an earlier one keeps a line from one.
  std::vector<Routing> routings;
  /// By place: the length of the longest chain of onward lines that leads to it.
  std::vector<std::size_t> rows;
  /// The book fans out so widely that its map runs from left to right, and its length downwards.
  bool isSideways = false;
};

LayoutPlan planOf(const StoryMap& map);

}  // namespace ff::map
