#pragma once

#include <string_view>

#include "vm/Limits.h"

// How a host gets orders from a script that was compiled on its own. Such a game only ever asks for
// a number. The host puts the bout in one variable, answers, runs the game to its next question,
// and finds the order in another.
namespace ff::arena {

inline constexpr std::string_view kBoutVariable = "bout";
inline constexpr std::string_view kOrderVariable = "order";
/// The answer that asks for an order. 0 ends the game.
inline constexpr Word kTakeTurn = 1;

}  // namespace ff::arena
