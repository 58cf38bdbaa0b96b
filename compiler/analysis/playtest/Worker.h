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
  /// The arguments must outlive it. `knownLoops` may change only between two games.
  Worker(const Book& book, const TranslatedCode& translation, const Options& options,
         const EndlessLoops& knownLoops, const std::atomic<bool>& isStopping);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void play(Count run);

  const Tally& tally();
  const EndlessLoops& loopsFound() const { return loopsFound_; }

 private:
  /// False if the game has to be played on the `Machine` instead.
  bool simulate(Count run);
  void playOnMachine(Count run);
  bool isAbandoned(Count answers) const;
  /// Handles a game that has failed, perhaps only because its slice of steps ran out. True if it
  /// can go on; otherwise its outcome has been recorded.
  bool resumeOrRecordFault(Fault::Example example);

  void recordEnding(Outcome outcome, Word section, Count answers);
  void recordFault(const FaultSite& site, std::optional<Fault::Example> example);
  Outcomes& outcomesHere() { return tally_.sections[game_.state().section].outcomes; }
  FileLine currentLine() const;

  const Options& options_;
  const EndlessLoops& knownLoops_;
  const std::atomic<bool>& isStopping_;
  VisitCounter visitCounter_;
  Simulator simulator_;
  /// Each game that the simulator finishes adds 1, and each that it gives up takes 1. At 0 the
  /// simulator is no longer tried.
  Count simulatorCredit_ = 16;
  Machine game_;
  Tally tally_;
  EndlessLoops loopsFound_;
};

}  // namespace ff::playtest
