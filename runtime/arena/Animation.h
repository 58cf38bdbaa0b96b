#pragma once

#include "runtime/arena/Match.h"

namespace ff {

/// Shows a match turn by turn on a `Screen`, until it ends or the spectator quits.
void animate(const Match& match, bool startsPaused);

}  // namespace ff
