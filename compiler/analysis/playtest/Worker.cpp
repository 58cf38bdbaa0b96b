#include "compiler/analysis/playtest/Worker.h"

#include <set>

namespace ff::playtest {
namespace {

/// A game is given its steps in slices. One that is in a known endless loop at the end of a slice
/// gets no more, since each would take a good part of a second to reach the limit.
std::int64_t sliceOf(const Options& options) {
  constexpr std::int64_t kMostSteps = 20'000;
  return std::min(kMostSteps, options.stepLimit - options.stepLimit / 2);
}

/// The simulator's step limit, at which a `Machine` would not yet have come to its last slice.
std::int64_t stepsToSimulate(const Options& options) {
  return options.stepLimit - options.stepLimit / 2;
}

}  // namespace

void addLoops(EndlessLoops& all, const EndlessLoops& more) {
  for (const auto& [line, first] : more) {
    FileLine& kept = all.try_emplace(line, first).first->second;
    kept = std::min(kept, first);
  }
}

Worker::Worker(const Book& book, const Options& options, const EndlessLoops& knownLoops,
               const std::atomic<bool>& isStopping)
    : book_(book),
      options_(options),
      knownLoops_(knownLoops),
      isStopping_(isStopping),
      visitCounter_(book.data().sections()->size()),
      game_(book, {.stepLimit = sliceOf(options),
                   .opening = options.opening,
                   .visitCounter = &visitCounter_}),
      tally_(book) {}

void Worker::simulateWith(const TranslatedCode& code, std::size_t lanes) {
  if (simulator_) return;
  simulator_.emplace(book_, code, options_, lanes);
  simulatorCredit_ = static_cast<std::int64_t>(simulator_->lanes());
}

void Worker::play(Count run) {
  if (simulatorCredit_ <= 0) return playOnMachine(run);
  // Only the machine can tell whether a slice ends in a known loop.
  simulator_->start(run, knownLoops_.empty() ? stepsToSimulate(options_) : sliceOf(options_));
  while (simulator_->isFull()) sweep();
}

void Worker::finishGames() {
  while (simulator_ && !simulator_->isEmpty()) sweep();
}

void Worker::sweep() {
  for (const Simulator::Result& game :
       isStopping_ ? simulator_->giveUpAll() : simulator_->sweep()) {
    simulatorCredit_ += game.reason == StopReason::GaveUp ? -1 : 1;
    switch (game.reason) {
      case StopReason::Finished:
        recordEnding(game.outcome, game.section, game.sectionsEntered, game.answers);
        break;
      case StopReason::Unfinished: ++tally_.sections[game.section].outcomes.unfinished; break;
      case StopReason::GaveUp: playOnMachine(game.run); break;
    }
  }
}

void Worker::playOnMachine(Count run) {
  RandomReader random(options_.seed, run);
  Reader& reader = options_.readerOr(random, run);
  game_.restart(random.gameSeed());
  for (Count answers = 0;; ++answers) {
    if (game_.runTextFree() == Signal::Failed && !resumeOrRecordFault({answers, run})) return;
    steps_ += sliceOf(options_) - game_.state().stepsLeft;
    if (game_.state().signal == Signal::Finished) {
      recordEnding(game_.state().outcome, game_.state().section, visitCounter_.sectionsEntered(),
                   answers);
      return;
    }
    if (answers == options_.maxAnswers || isAbandoned(answers)) {
      ++outcomesHere().unfinished;
      return;
    }
    reader.answer(game_, [&](const MenuEntry& entry) { tally_.notePick(entry); });
  }
}

const Tally& Worker::tally() {
  for (std::size_t section = 1; section < tally_.sections.size(); ++section)
    tally_.sections[section].entered = visitCounter_.gamesThatEntered(section - 1);
  if (simulator_) simulator_->moveCountsTo(tally_);
  return tally_;
}

/// After Ctrl-C, a game of ordinary length is played out, so that the figures stay fair.
bool Worker::isAbandoned(Count answers) const {
  constexpr Count kLongGame = 10'000;
  return answers > kLongGame && isStopping_;
}

bool Worker::resumeOrRecordFault(Fault::Example example) {
  const std::int64_t slice = sliceOf(options_);
  std::set<FileLine> lastLines;
  for (std::int64_t left = options_.stepLimit - slice; game_.state().stalledAt && left > 0;) {
    if (left <= slice) {
      // The last slice is taken step by step, to learn which lines the loop has.
      lastLines.insert(currentLine());
    } else if (isStopping_) {
      ++outcomesHere().unfinished;
      return false;
    } else if (const auto known = knownLoops_.find(currentLine()); known != knownLoops_.end()) {
      recordFault({known->second}, std::nullopt);
      return false;
    }
    const std::int64_t steps = left <= slice ? 1 : std::min(slice, left - slice);
    left -= steps;
    steps_ += steps;
    game_.allowMoreSteps(steps);
    game_.runTextFree();
  }
  if (game_.state().signal != Signal::Failed) return true;

  if (game_.state().stalledAt) {
    lastLines.insert(currentLine());
    for (const FileLine& line : lastLines) addLoops(loopsFound_, {{line, *lastLines.begin()}});
    recordFault({*lastLines.begin()}, example);
  } else {
    recordFault({currentLine(), game_.state().next}, example);
  }
  return false;
}

void Worker::recordEnding(Outcome outcome, Word section, Count sectionsEntered, Count answers) {
  Outcomes& outcomes = tally_.sections[section].outcomes;
  switch (outcome) {
    case Outcome::Win: ++outcomes.win; break;
    case Outcome::Lose: ++outcomes.lose; break;
    case Outcome::End: ++outcomes.end; break;
  }
  tally_.sectionsPerGame.add(sectionsEntered);
  tally_.answersPerGame.add(answers);
}

void Worker::recordFault(const FaultSite& site, std::optional<Fault::Example> example) {
  ++outcomesHere().error;
  tally_.faults[site].add({1, example});
}

FileLine Worker::currentLine() const {
  const SourceLine line = game_.currentLine();
  return {line.file, line.line};
}

}  // namespace ff::playtest
