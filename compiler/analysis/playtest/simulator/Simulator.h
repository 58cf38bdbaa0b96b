#pragma once

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/simulator/SimulatorState.h"

namespace ff::playtest {

/// Plays games at random, exactly as a `Machine` and a `RandomReader` would, but many at once. The
/// games that are at the same block take each of its instructions together. So an instruction is
/// decoded once for all of them, and a roll of the dice is no branch for the processor to guess.
///
/// It gives up on any game that is out of the ordinary, such as one that fails or may have reached
/// a limit. Its host then plays that game on a `Machine`.
class Simulator {
 public:
  struct Result {
    Count run = 0;
    /// If it was given up, the rest means nothing, and its visits are not counted.
    StopReason reason = StopReason::GaveUp;
    Outcome outcome = Outcome::End;
    /// A value of type `section`: where it stopped.
    Word section = 0;
    Count sectionsEntered = 0;
    Count answers = 0;
  };

  /// It plays up to `lanes` games at once, or fewer if they are large. The book and the code must
  /// outlive it.
  Simulator(const Book& book, const TranslatedCode& code, const Options& options,
            std::size_t lanes);

  std::size_t lanes() const { return sim_.lanes; }
  bool isFull() const { return idle_.empty(); }
  bool isEmpty() const { return idle_.size() == sim_.lanes; }

  /// It must not be full. `stepLimit` is for the whole game, and overrides that in the options.
  void start(Count run, std::int64_t stepLimit);
  /// Goes once through the code, and gives the games that have stopped.
  std::span<const Result> sweep();
  std::span<const Result> giveUpAll();

  /// Adds the visits of its games, and the choices and actions that they took as far as each went,
  /// and forgets them. It must be empty.
  void moveCountsTo(Tally& tally);

 private:
  void sweep(TranslatedCode::Extent extent);
  /// Only those for which at least so many games wait. False if there is none.
  bool sweepProcedures(std::size_t leastGames);
  bool areEnoughAt(BlockId loopTop) const;
  /// Returns how many of the games go on, which it has moved to the front.
  std::size_t run(std::span<const Step> steps, std::span<Game> games);
  Count& runOf(Game game) { return runs_[game[Game::Lane]]; }
  std::span<const Result> collectStops();

  std::uint64_t seed_;
  SimulatorState sim_;
  std::vector<Game> idle_;
  /// By lane.
  std::vector<Count> runs_;
  std::vector<Result> results_;
};

}  // namespace ff::playtest
