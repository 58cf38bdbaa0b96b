#pragma once

#include "runtime/arena/League.h"

// Each is one object on one line, as docs/commands.md describes.
namespace ff {

std::string jsonOf(const Match& match);
std::string jsonOf(const League& league, std::span<const Entrant> entrants);

}  // namespace ff
