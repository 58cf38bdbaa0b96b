#pragma once

#include "vm/arena/Bout.h"

namespace ff::arena {

/// What happened in a turn, which the bout itself does not keep.
struct Turn {
  Word seat = 0;
  Action action = Action::Wait;
  /// The direction of the action, if it had one.
  Direction direction = Direction::None;
  bool wasBlocked = false;
  /// By seat, for whoever began the turn: where it now stands, or where it fell.
  std::array<Tile, kMaxFighters> tiles;
};

/// The next fighter carries out `bout.order`, or loses its turn, and then the bolts fly. Nothing
/// happens in a bout that is over.
Turn takeTurn(Bout& bout);

}  // namespace ff::arena
