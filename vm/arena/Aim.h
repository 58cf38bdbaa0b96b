#pragma once

#include "vm/arena/Bout.h"

namespace ff::arena {

/// Resolves a fighter's order to a compass direction, or to none.
Direction directionOf(const Order& order, const Bout& bout, Word seat);

/// Where Patience's Tele puts her, and the direction from there to her victim.
struct Landing {
  Tile tile;
  Direction facing = Direction::None;
};

std::optional<Landing> landingOf(const Bout& bout, Word seat);

}  // namespace ff::arena
