#include "compiler/publish/map/TreeLayout.h"

#include <algorithm>
#include <array>

namespace ff::map {
namespace {

/// About as many as a screen is wide.
constexpr std::size_t kColumnsInBand = 8;
/// For a line that is no branch. Longer ones would tangle in their gap.
constexpr int kMostRowsApart = 2;

struct Band {
  struct Column {
    int width = 0;
    /// Of what has been placed in it, from the top of the band.
    int bottom = 0;
    int left = 0;
  };

  std::array<Column, kColumnsInBand> columns;
  int top = 0;
};

void stack(std::vector<Band>& bands, int gap) {
  int top = 0;
  for (Band& band : bands) {
    band.top = top;
    top += std::ranges::max(band.columns, {}, &Band::Column::bottom).bottom + gap / 2;
    int left = 0;
    for (Band::Column& column : band.columns) {
      column.left = left;
      left += column.width + gap;
    }
  }
}

}  // namespace

TreeLayout::TreeLayout(const StoryMap& map, bool drawsOnlyBranches)
    : ways_(map), preorder_(ways_.preorder()) {
  // How large a place is depends on its signposts, so those are settled with all places alike.
  const std::vector<Position> rows = place(std::vector(map.vertices.size(), Extent{.below = 1}), 0);
  routings_.reserve(map.links.size());
  for (const Link& link : map.links) {
    if (isBranch(link)) {
      routings_.push_back(Routing::Onward);
    } else {
      routings_.push_back(drawsOnlyBranches ? Routing::Signpost : route(link, rows));
    }
  }
}

bool TreeLayout::isBranch(const Link& link) const {
  return ways_.parentOf(link.to) == link.from && columnOf(link.to) > 0;
}

std::size_t TreeLayout::bandOf(std::size_t vertex) const {
  return ways_.depthOf(vertex) / kColumnsInBand;
}

std::size_t TreeLayout::columnOf(std::size_t vertex) const {
  return ways_.depthOf(vertex) % kColumnsInBand;
}

Routing TreeLayout::route(const Link& link, std::span<const Position> rows) const {
  const auto [left, right] = std::minmax({columnOf(link.from), columnOf(link.to)});
  if (bandOf(link.from) != bandOf(link.to) || right - left > 1 ||
      std::abs(rows[link.from].middle - rows[link.to].middle) > kMostRowsApart)
    return Routing::Signpost;
  const bool goesBack = link.from == link.to || columnOf(link.to) < columnOf(link.from);
  return goesBack ? Routing::Back : Routing::Onward;
}

std::vector<Position> TreeLayout::place(std::span<const Extent> extents, int gap) const {
  std::vector<Band> bands;
  std::vector<Position> positions(extents.size());
  for (const std::size_t vertex : preorder_) {
    if (bandOf(vertex) == bands.size()) bands.emplace_back();
    auto& columns = bands[bandOf(vertex)].columns;
    const std::size_t at = columnOf(vertex);
    const auto [width, above, below] = extents[vertex];

    int middle = columns[at].bottom + above;
    if (at > 0) middle = std::max(middle, positions[*ways_.parentOf(vertex)].middle);
    // Its branches start below those of the place above it.
    if (!ways_.isLeaf(vertex) && at + 1 < kColumnsInBand)
      middle = std::max(middle, columns[at + 1].bottom + above);
    positions[vertex].middle = middle;
    columns[at] = {std::max(columns[at].width, width), middle + below};
  }

  stack(bands, gap);
  for (const std::size_t vertex : preorder_) {
    const Band& band = bands[bandOf(vertex)];
    const Band::Column& column = band.columns[columnOf(vertex)];
    positions[vertex] = {column.left, column.left + column.width,
                         band.top + positions[vertex].middle};
  }
  return positions;
}

}  // namespace ff::map
