#pragma once

#include <functional>

#include "compiler/analysis/guided/Player.h"
#include "compiler/analysis/statespace/Trace.h"

namespace ff::analysis::deep {

/// Turns the rambling games of guided play into ones that a writer can follow.
class WitnessMaker {
 public:
  using IsWanted = std::function<bool(const State&)>;

  explicit WitnessMaker(const Book& book) : player_(book) {}

  /// Cuts detours out of a game whose last state is wanted, so that it still ends in such a state.
  /// There is an allowance of work for each game, and one for all.
  Moves shorten(Moves moves, const IsWanted& isWanted);
  /// Plays the game on a `Machine`, which gives its wording.
  Trace traceOf(const Moves& moves);
  State stateAfter(const Moves& moves) { return player_.play(moves); }
  /// Without the moves after the last that enters a section.
  Moves untilLastEntry(Moves moves);

 private:
  /// The section and the address of a stop.
  using Stop = std::pair<Word, Address>;

  std::vector<Stop> stopsBefore(const Moves& moves);
  std::optional<Moves> playUntil(State game, std::span<const Move> moves, const IsWanted& isWanted);

  Player player_;
};

}  // namespace ff::analysis::deep
