#pragma once

#include "compiler/analysis/slice/Bytecode.h"
#include "vm/State.h"

namespace ff::analysis::deep {

/// What takes a game from one stop to the next. A game *stops* where it enters a section, shows a
/// menu or asks a question.
struct Move {
  /// At a menu, the address of the offer that is taken.
  Address offer = 0;
  /// What that offer carries, the number that is given, or the handle of the book's text that is
  /// typed.
  Word value = 0;
  /// It decides which rolls of the book tend to fall high, and which low.
  std::uint32_t luck = 0;
  /// It decides all else about the dice.
  std::uint32_t seed = 0;
};

using Moves = std::vector<Move>;

/// With these `ffvm` plays the same game.
struct Inputs {
  std::vector<Word> faces;
  /// The lines to type.
  std::vector<std::string> answers;
  /// How many times a section is entered.
  std::size_t sections = 0;
};

struct Comparison {
  Address address = 0;
  Word a = 0;
  Word b = 0;
};

/// What a player has noticed in all its games.
struct Observations {
  /// By address.
  std::vector<bool> wasRun;
  /// The *branch distances*: how near each comparison has come to its other result. At its address
  /// is the least `b - a` that was not negative, and at the next the least `a - b` that was
  /// positive.
  std::vector<std::uint32_t> gaps;

  // Only for the latest move.
  /// The indexes of the gaps that have shrunk.
  std::vector<Address> narrowed;
  /// The first few comparisons of different values.
  std::vector<Comparison> compared;
};

/// Plays moves with the VM's own handlers, and watches the instructions go by. In the states that
/// it makes, a menu entry's `key` is the address of its offer.
class Player {
 public:
  explicit Player(const Book& book);

  const Book& book() const { return book_; }
  /// A game before its set-up, which counts as a stop.
  State newGame() const;
  /// False, and the game is unchanged, if the move does not fit. A game that runs for long without
  /// a stop fails as an endless loop, though it may be none.
  bool play(State& game, const Move& move, Inputs* inputs = nullptr);
  /// A new game after these moves, which must fit.
  State play(std::span<const Move> moves, Inputs* inputs = nullptr);

  const Observations& observations() const { return observations_; }
  /// The instructions that have been run, with an allowance for each move.
  std::uint64_t work() const { return work_; }

 private:
  const Book& book_;
  Narration narration_;
  Observations observations_;
  std::uint64_t work_ = 0;
};

inline bool isOver(const State& game) { return game.signal >= Signal::Finished; }

/// The entries of the menu at which the game has stopped.
inline std::span<const MenuEntry> menuOf(const State& game) {
  return std::span(game.menu).subspan(game.question.firstEntry);
}

/// A hash that is the same in every run.
inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9;
}

}  // namespace ff::analysis::deep
