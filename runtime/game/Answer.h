#pragma once

#include <string_view>

#include "vm/Machine.h"

namespace ff {

enum class Verdict : std::uint8_t { Taken, Disabled, NoMatch };

/// Answers the game's question with what a reader typed: at a menu, a position or a key in any
/// letter case. Unless it is taken, the game is unchanged.
Verdict answerWith(Machine& game, std::string_view typed);

}  // namespace ff
