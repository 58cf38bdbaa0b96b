#pragma once

#include <atomic>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/playtest/Tally.h"
#include "compiler/analysis/playtest/simulator/Simulator.h"

namespace ff::playtest {

/// For each line of a loop that has kept a game to the step limit, the loop's first line.
using EndlessLoops = std::map<Line, Line>;

/// Where two loops share a line, the earlier one has it, whichever was found first.
void addLoops(EndlessLoops& all, const EndlessLoops& more);

/// One thread's game, played again and again. It has its cache lines to itself.
class alignas(128) Player {
 public:
  /// All five must outlive it. `knownLoops` may change only between two games.
  Player(const Book& book, const Translation& translation, const Options& options,
         const EndlessLoops& knownLoops, const std::atomic<bool>& isStopping);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  void play(Count run);

  const Tally& tally();
  const EndlessLoops& loopsFound() const { return loopsFound_; }

 private:
  /// False if the game is left to the machine.
  bool simulate(Count run);
  void playOnMachine(Count run);
  bool isAbandoned(Count answers) const;
  /// For a game that has failed, perhaps only for want of steps. True if it can go on after all;
  /// otherwise it has been counted.
  bool seeThrough(Fault::Example example);

  void recordEnding(Outcome outcome, Word section, Count answers);
  void recordFault(const FaultSite& site, std::optional<Fault::Example> example);
  Outcomes& outcomesHere() { return tally_.sections[game_.state().section].outcomes; }
  Line currentLine() const;

  const Options& options_;
  const EndlessLoops& knownLoops_;
  const std::atomic<bool>& isStopping_;
  Footprints footprints_;
  Simulator simulator_;
  /// How many more of its games the simulator may give up than it plays out, before it is rested.
  Count patience_ = 16;
  Machine game_;
  Tally tally_;
  EndlessLoops loopsFound_;
};

}  // namespace ff::playtest
