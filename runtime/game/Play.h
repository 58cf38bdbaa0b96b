#pragma once

#include "runtime/game/View.h"

namespace ff {

/// Plays until the game is over or the reader quits. False if it ends in a run-time error.
bool play(Machine& game, View& view);

}  // namespace ff
