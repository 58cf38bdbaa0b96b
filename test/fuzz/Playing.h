#pragma once

#include <string>

#include "vm/Machine.h"

namespace ff::fuzz {

/// Enough for a round of any of the libraries' games, and soon used up by a loop.
inline constexpr std::int64_t kStepLimit = 5'000;

/// Plays a few moves with and without text, and requires the same game. Gives the run-time error
/// that it ends in, if any.
std::string playInBothModes(const Book& book);

/// Fights a match against the dummy, and requires that all accounts of it are safe to print.
/// False if the script cannot be entered, or fails to give an order.
bool playAgainstDummy(Book script);

/// Of the JSON event for the game's current signal.
void requirePrintableEvent(const Machine& game);

/// Gives an answer that fits and that varies with `move`, to a `Machine` or a `Playthrough`.
/// False if the game is over.
template <typename Game>
bool giveAnswer(Game& game, const Machine& machine, std::size_t move) {
  const Question& question = machine.state().question;
  if (game.answer(move % 2 == 0 ? question.min : question.max)) return true;
  if (game.answer(std::string(move % 3, 'a'))) return true;
  const std::size_t count = machine.menu().size();
  for (std::size_t tried = 0; tried < count; ++tried) {
    if (game.choose((move + tried) % count)) return true;
  }
  return false;
}

}  // namespace ff::fuzz
