#pragma once

#include "vm/Machine.h"

namespace ff::playtest {

/// Someone who answers a game's questions.
class Reader {
 public:
  virtual ~Reader() = default;

  /// The seed is for any picks that it makes at random.
  virtual void beginGame(std::uint64_t /*seed*/) {}
  /// A position in the menu from 0, or the number for a number question.
  virtual Word answerTo(const Machine& game) = 0;

  /// Answers the game's question, and tells `onPick` which entry of a menu it takes. Returns the
  /// number that a reader would have typed, or nothing for a text, where it takes the default.
  template <typename OnPick>
  std::optional<Word> answer(Machine& game, OnPick onPick) {
    if (game.state().signal == Signal::AskText) {
      game.answer(std::string());
      return std::nullopt;
    }
    const Word value = answerTo(game);
    if (game.state().signal == Signal::AskNumber) {
      game.answer(value);
      return value;
    }
    onPick(game.menu()[value]);
    game.choose(value);
    return value + 1;
  }
};

}  // namespace ff::playtest
