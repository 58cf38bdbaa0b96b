#pragma once

#include <atomic>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/playtest/simulator/SimulatorState.h"

namespace ff::playtest {

/// Plays whole games at random, exactly as a `Machine` and a `RandomReader` would, but in less than
/// half the time. It can because it gives up on any game that is out of the ordinary, such as one
/// that fails or may have reached a limit. Its host then plays that game on a `Machine`.
class Simulator {
 public:
  struct Game {
    /// Nothing if it asked for more answers than it was allowed.
    std::optional<Outcome> outcome;
    /// A value of type `section`: where it stopped.
    Word section = 0;
    Count answers = 0;
  };

  /// Every argument but the options must outlive it. Once `isStopping` is set, it gives up on every
  /// game.
  Simulator(const Book& book, const TranslatedCode& translation, const Options& options,
            VisitCounter& visitCounter, const std::atomic<bool>& isStopping);

  /// Nothing if it gives up, and then no visits are counted. `stepLimit` bounds the steps
  /// between two answers, and overrides the limit in the options.
  std::optional<Game> play(const RandomReader& reader, std::int64_t stepLimit);

  /// Marks the choices and actions that its games have taken, as far as each of them went.
  void addPicksTo(Tally& tally) const;

 private:
  void start(const RandomReader& reader, std::int64_t stepLimit);
  bool grantSteps();

  SimulatorState sim_;
  VisitCounter& visitCounter_;
  const std::atomic<bool>& isStopping_;
};

}  // namespace ff::playtest
