#pragma once

#include "vm/arena/FixedList.h"
#include "vm/arena/Terms.h"

namespace ff::arena {

inline constexpr Word kMaxFighters = 4;
/// The greatest width or height of any stage.
inline constexpr Word kLongestSide = 7;

/// (0, 0) is at the bottom left.
struct Tile {
  Word x = 0;
  Word y = 0;

  /// The neighbouring tile, or this same tile if the direction is not one of the compass.
  constexpr Tile next(Direction direction) const {
    using enum Direction;
    return {x + Word{direction == Right} - Word{direction == Left},
            y + Word{direction == Up} - Word{direction == Down}};
  }

  bool operator==(const Tile&) const = default;
};

/// The size of a stage, and what stands on it when a bout starts.
struct StageLayout {
  using Tiles = FixedList<Tile, 4>;

  Word width = 0;
  Word height = 0;
  /// By seat.
  FixedList<Tile, kMaxFighters> spawns;
  Tiles blockers;
  Tiles crates;

  constexpr bool holds(Tile tile) const {
    return tile.x >= 0 && tile.x < width && tile.y >= 0 && tile.y < height;
  }

  /// The tile must be on the stage.
  constexpr std::uint64_t bitOf(Tile tile) const {
    return std::uint64_t{1} << (tile.y * width + tile.x);
  }
};

inline constexpr StageLayout::Tiles kCorners = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};

/// By `Stage`.
inline constexpr std::array kLayouts = {
    StageLayout{},
    StageLayout{5, 5, {{2, 4}, {2, 0}}},
    StageLayout{3, 7, {{1, 0}, {1, 6}}},
    StageLayout{3, 5, {{1, 0}, {1, 4}}},
    StageLayout{5, 5, kCorners},
    StageLayout{5, 5, kCorners, {Tile{2, 2}}},
    StageLayout{5, 5, kCorners, {{1, 1}, {3, 3}}},
    StageLayout{5, 5, kCorners, {}, {{2, 1}, {1, 2}, {3, 2}, {2, 3}}},
    StageLayout{5, 7, {{2, 0}, {2, 6}, {0, 3}, {4, 3}}},
};

constexpr const StageLayout& layoutOf(Stage stage) { return entryFor(stage, kLayouts); }

static_assert(std::ranges::all_of(kLayouts,
                                  [](const StageLayout& layout) {
                                    return std::max(layout.width, layout.height) <= kLongestSide &&
                                           (layout.crates.size() == 0 ||
                                            layout.width * layout.height < 32);
                                  }),
              "a bout has room for only so many bolts, and keeps its crates as the bits of a word");

}  // namespace ff::arena
