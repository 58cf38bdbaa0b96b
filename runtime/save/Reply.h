#pragma once

#include <string>
#include <variant>

#include "vm/Machine.h"

namespace ff {

/// A position in a menu, from 0.
struct Pick {
  std::size_t index = 0;
};

/// An answer to any of a game's questions.
using Reply = std::variant<Pick, Word, std::string>;

/// False, and nothing changes, if it does not fit the question.
template <typename Game>
bool give(Game& game, const Reply& reply) {
  if (const auto* pick = std::get_if<Pick>(&reply)) return game.choose(pick->index);
  if (const auto* number = std::get_if<Word>(&reply)) return game.answer(*number);
  return game.answer(*std::get_if<std::string>(&reply));
}

}  // namespace ff
