#pragma once

#include "compiler/analysis/playtest/Reader.h"

namespace ff::playtest {

/// Answers one run's questions at random. Its picks use a generator apart from the game's, so that
/// `ffvm` needs only the game's seed and the answers to play it again.
class RandomReader final : public Reader {
 public:
  RandomReader(std::uint64_t seed, std::uint64_t run)
      : picks_(Generator(seed).next() + run), gameSeed_(picks_.next()) {}

  std::uint64_t gameSeed() const { return gameSeed_; }
  const Generator& picks() const { return picks_; }

  Word answerTo(const Machine& game) override {
    return game.state().signal == Signal::Menu ? static_cast<Word>(pick(game.menu()))
                                               : pick(game.state().question);
  }

 private:
  /// Evenly among the enabled entries, of which a menu always has one.
  std::size_t pick(std::span<const MenuEntry> menu) {
    while (true) {
      const std::size_t index = picks_.below(menu.size());
      if (menu[index].isEnabled) return index;
    }
  }

  Word pick(const Question& question) {
    const std::int64_t min = question.min;
    return static_cast<Word>(min + static_cast<std::int64_t>(picks_.below(question.max - min + 1)));
  }

  Generator picks_;
  std::uint64_t gameSeed_;
};

}  // namespace ff::playtest
