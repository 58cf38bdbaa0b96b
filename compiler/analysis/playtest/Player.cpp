#include "compiler/analysis/playtest/Player.h"

#include <set>

namespace ff::playtest {
namespace {

/// A game is given its steps in slices. One that is in a known endless loop at the end of a slice
/// gets no more, since each would take a good part of a second to reach the limit.
std::int64_t sliceOf(const Options& options) {
  constexpr std::int64_t kMostSteps = 20'000;
  return std::min(kMostSteps, options.stepLimit - options.stepLimit / 2);
}

}  // namespace

void addLoops(EndlessLoops& all, const EndlessLoops& more) {
  for (const auto& [line, first] : more) {
    Line& kept = all.try_emplace(line, first).first->second;
    kept = std::min(kept, first);
  }
}

Player::Player(const Book& book, const Options& options, const EndlessLoops& knownLoops,
               const std::atomic<bool>& isStopping)
    : options_(options),
      knownLoops_(knownLoops),
      isStopping_(isStopping),
      footprints_(book.data().sections()->size()),
      game_(
          book,
          {.stepLimit = sliceOf(options), .opening = options.opening, .footprints = &footprints_}),
      tally_(book) {}

void Player::play(Count run) {
  RandomReader reader(options_.seed, run);
  game_.restart(reader.gameSeed());
  for (Count answers = 0;; ++answers) {
    if (game_.runTextFree() == Signal::Failed && !seeThrough({answers, run})) return;
    if (game_.state().signal == Signal::Finished) {
      recordEnding(answers);
      return;
    }
    if (answers == options_.maxAnswers || isAbandoned(answers)) {
      ++outcomesHere().unfinished;
      return;
    }
    reader.answer(game_, [&](const MenuEntry& entry) { recordPick(entry); });
  }
}

const Tally& Player::tally() {
  for (std::size_t section = 1; section < tally_.sections.size(); ++section)
    tally_.sections[section].entered = footprints_.gamesThatEntered(section - 1);
  return tally_;
}

/// After Ctrl-C, a game of ordinary length is played out, so that the figures stay fair.
bool Player::isAbandoned(Count answers) const {
  constexpr Count kLongGame = 10'000;
  return answers > kLongGame && isStopping_;
}

bool Player::seeThrough(Fault::Example example) {
  const std::int64_t slice = sliceOf(options_);
  std::set<Line> lastLines;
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
    game_.allowMoreSteps(steps);
    game_.runTextFree();
  }
  if (game_.state().signal != Signal::Failed) return true;

  if (game_.state().stalledAt) {
    lastLines.insert(currentLine());
    for (const Line& line : lastLines) addLoops(loopsFound_, {{line, *lastLines.begin()}});
    recordFault({*lastLines.begin()}, example);
  } else {
    recordFault({currentLine(), game_.state().next}, example);
  }
  return false;
}

void Player::recordPick(const MenuEntry& entry) {
  if (entry.isAction) {
    const auto action = static_cast<std::size_t>(entry.carried);
    if (action >= tally_.actionsTaken.size()) tally_.actionsTaken.resize(action + 1);
    tally_.actionsTaken[action] = true;
  } else if (!tally_.choicesTaken[entry.target]) {
    tally_.choicesTaken[entry.target] = true;
  }
}

void Player::recordEnding(Count answers) {
  switch (game_.state().outcome) {
    case Outcome::Win: ++outcomesHere().win; break;
    case Outcome::Lose: ++outcomesHere().lose; break;
    case Outcome::End: ++outcomesHere().end; break;
  }
  tally_.sectionsPerGame.add(footprints_.length());
  tally_.answersPerGame.add(answers);
}

void Player::recordFault(const FaultSite& site, std::optional<Fault::Example> example) {
  ++outcomesHere().error;
  tally_.faults[site].add({1, example});
}

Line Player::currentLine() const {
  const SourceLine line = game_.currentLine();
  return {line.file, line.line};
}

}  // namespace ff::playtest
