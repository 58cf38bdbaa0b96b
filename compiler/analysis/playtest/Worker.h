#pragma once

#include <atomic>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/playtest/Tally.h"
#include "compiler/analysis/playtest/simulator/Simulator.h"

namespace ff::playtest {

/// Maps each line of a loop that has hit the step limit to the loop's first line.
using EndlessLoops = std::map<FileLine, FileLine>;

/// A line that two loops share goes to the loop that starts earlier, whichever was found first.
void addLoops(EndlessLoops& all, const EndlessLoops& more);

/// Plays games on one thread. It is aligned to avoid false sharing.
class alignas(128) Worker {
 public:
  /// The arguments must outlive it. `knownLoops` may change only while it has no game.
  Worker(const Book& book, const Options& options, const EndlessLoops& knownLoops,
         const std::atomic<bool>& isStopping);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// From now on it plays on a simulator, unless it has one already. The code must outlive it.
  void simulateWith(const TranslatedCode& code, std::size_t lanes);

  /// The game may wait for others to be played with, until `finishGames`.
  void play(Count run);
  void finishGames();

  /// It can be taken once.
  const Tally& tally();
  /// Those that its games on the `Machine` have taken.
  Count steps() const { return steps_; }
  const EndlessLoops& loopsFound() const { return loopsFound_; }

 private:
  void sweep();
  void playOnMachine(Count run);
  bool isAbandoned(Count answers) const;
  /// Handles a game that has failed, perhaps only because its slice of steps ran out. True if it
  /// can go on; otherwise its outcome has been recorded.
  bool resumeOrRecordFault(Fault::Example example);

  void recordEnding(Outcome outcome, Word section, Count sectionsEntered, Count answers);
  void recordFault(const FaultSite& site, std::optional<Fault::Example> example);
  Outcomes& outcomesHere() { return tally_.sections[game_.state().section].outcomes; }
  FileLine currentLine() const;

  const Book& book_;
  const Options& options_;
  const EndlessLoops& knownLoops_;
  const std::atomic<bool>& isStopping_;
  VisitCounter visitCounter_;
  std::optional<Simulator> simulator_;
  /// Each game that the simulator finishes adds 1, and each that it gives up takes 1. At 0 the
  /// simulator is no longer tried.
  std::int64_t simulatorCredit_ = 0;
  Machine game_;
  Count steps_ = 0;
  Tally tally_;
  EndlessLoops loopsFound_;
};

}  // namespace ff::playtest
