#include "compiler/publish/map/LayoutPlan.h"

#include <algorithm>

#include "compiler/analysis/flow/StrongComponents.h"
#include "compiler/publish/map/ShortestPaths.h"

namespace ff::map {
namespace {

using analysis::NodeId;
using Successors = std::vector<std::vector<NodeId>>;

/// A map with no more places than this has room for every line.
constexpr std::size_t kSmallMap = 40;
/// The most rows that a line spans on a larger one.
constexpr std::size_t kLongestLine = 5;
/// The most places in a row that still fit across a screen or two.
constexpr std::size_t kWidestRow = 24;
/// The most lines that lead back to one hub.
constexpr std::size_t kMostWaysBack = 8;
constexpr std::size_t kMostPlacesForGraphviz = 750;
constexpr std::size_t kMostLinksForGraphviz = 1'500;

Successors successorsOf(const StoryMap& map, const std::vector<Routing>& routings) {
  Successors successors(map.vertices.size());
  for (std::size_t index = 0; index < map.links.size(); ++index) {
    const Link& link = map.links[index];
    if (routings[index] == Routing::Onward) successors[link.from].push_back(link.to);
  }
  return successors;
}

analysis::StrongComponents componentsOf(const Successors& successors) {
  return {successors.size(), [&](NodeId node) { return std::span(successors[node]); }};
}

/// Leaves no circle of onward links. Those that return to where the reader has been go first, so
/// that a long branch which joins a short one still leads onward.
void turnCirclesBack(const StoryMap& map, const ShortestPaths& ways,
                     std::vector<Routing>& routings) {
  for (std::size_t index = 0; index < routings.size(); ++index) {
    if (ways.isOnWayTo(map.links[index].to, map.links[index].from)) routings[index] = Routing::Back;
  }
  const analysis::StrongComponents components = componentsOf(successorsOf(map, routings));
  for (std::size_t index = 0; index < routings.size(); ++index) {
    const Link& link = map.links[index];
    if (components.indexOf(link.from) == components.indexOf(link.to) &&
        ways.isNearer(link.to, link.from))
      routings[index] = Routing::Back;
  }
}

/// Each place is one row below the lowest that leads onward to it.
std::vector<std::size_t> rowsOf(const Successors& onward) {
  const analysis::StrongComponents order = componentsOf(onward);
  std::vector<std::size_t> rows(onward.size());
  for (std::size_t index = order.size(); index-- > 0;) {
    const NodeId node = order[index].front();
    for (const NodeId next : onward[node]) rows[next] = std::max(rows[next], rows[node] + 1);
  }
  return rows;
}

std::size_t widestOf(const std::vector<std::size_t>& rows) {
  std::vector<std::size_t> widths(rows.size());
  for (const std::size_t row : rows) ++widths[row];
  return std::ranges::max(widths);
}

void signpostIf(const StoryMap& map, std::vector<Routing>& routings, auto isTooLong) {
  for (std::size_t index = 0; index < routings.size(); ++index) {
    const Link& link = map.links[index];
    if (link.from != link.to && isTooLong(link, routings[index]))
      routings[index] = Routing::Signpost;
  }
}

}  // namespace

bool isLarge(const StoryMap& map) {
  return map.vertices.size() > kMostPlacesForGraphviz || map.links.size() > kMostLinksForGraphviz;
}

LayoutPlan planOf(const StoryMap& map) {
  std::vector<Routing> routings(map.links.size(), Routing::Onward);
  const ShortestPaths ways(map);
  turnCirclesBack(map, ways, routings);
  std::vector<std::size_t> rows = rowsOf(successorsOf(map, routings));
  if (map.vertices.size() <= kSmallMap) return {routings, rows};

  // A line between near rows can still cross the whole of a wide map, so that becomes a tree.
  if (widestOf(rows) > kWidestRow) {
    signpostIf(map, routings, [&](const Link& link, Routing /*course*/) {
      return !ways.areNeighbours(link.from, link.to);
    });
    rows = rowsOf(successorsOf(map, routings));
  }

  std::vector<std::size_t> waysBack(map.vertices.size());
  for (std::size_t index = 0; index < routings.size(); ++index)
    waysBack[map.links[index].to] += routings[index] == Routing::Back ? 1 : 0;
  signpostIf(map, routings, [&](const Link& link, Routing routing) {
    const auto [top, bottom] = std::minmax(rows[link.from], rows[link.to]);
    return bottom - top > kLongestLine ||
           (routing == Routing::Back && waysBack[link.to] > kMostWaysBack);
  });
  return {routings, rowsOf(successorsOf(map, routings)), widestOf(rows) > kWidestRow};
}

}  // namespace ff::map
