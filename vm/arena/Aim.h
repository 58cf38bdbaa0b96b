#pragma once

#include "vm/arena/Bout.h"

namespace ff::arena {

/// The way that a fighter's order comes to: one of the compass, or none.
Direction directionOf(const Order& order, const Bout& bout, Word seat);

/// Where Patience's Tele puts her, and the way from there to her victim.
struct Landing {
  Tile tile;
  Direction facing = Direction::None;
};

std::optional<Landing> landingOf(const Bout& bout, Word seat);

}  // namespace ff::arena
