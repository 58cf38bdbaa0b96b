#include "compiler/analysis/guided/Guesser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ff::analysis::deep {
namespace {

constexpr std::size_t kMaxHints = 64;
constexpr std::size_t kRecentHints = 3;
constexpr std::size_t kAnswersRemembered = 6;

}  // namespace

Guesser::Guesser(const Book& book) : book_(book), timesTaken_(book.code().size()) {}

void Guesser::beginRun(std::uint32_t earlierLuck) {
  luck_ = random_.below(2) == 0 ? earlierLuck : static_cast<std::uint32_t>(random_.next());
  taste_ = random_.next();
  answers_.clear();
}

Move Guesser::guess(const State& game) {
  Move move{.luck = luck_, .seed = static_cast<std::uint32_t>(random_.next())};
  hasJustGivenNumber_ = game.signal == Signal::AskNumber;
  if (hasJustGivenNumber_ || game.signal == Signal::AskText) {
    move.value = hasJustGivenNumber_ ? pickNumber(game) : pickHint(game.next).value_or(0);
    if (answers_.size() == kAnswersRemembered) answers_.pop_front();
    const bool isDefault = !hasJustGivenNumber_ && move.value == 0;
    answers_.push_back({game.next, isDefault ? game.question.defaultAnswer : move.value});
  } else if (game.signal == Signal::Menu) {
    const MenuEntry& entry = pickEntry(game);
    move.offer = entry.key;
    move.value = entry.carried;
    ++timesTaken_[move.offer];
  }
  return move;
}

/// A run that picks by taste does the same thing again and again, as in filling a pack at a shop.
const MenuEntry& Guesser::pickEntry(const State& game) {
  const bool followsTaste = random_.below(4) < taste_ % 4;
  const bool seeksNovelty = random_.below(4) == 0;
  const auto rankOf = [&](const MenuEntry& entry) {
    const std::uint64_t lot =
        followsTaste ? mix(mix(taste_, entry.key), entry.carried) : random_.next();
    return std::tuple(!entry.isEnabled, seeksNovelty ? timesTaken_[entry.key] : 0, lot);
  };
  const std::span menu = menuOf(game);
  const MenuEntry* best = &menu.front();
  auto bestRank = rankOf(*best);
  for (const MenuEntry& entry : menu.subspan(1)) {
    if (const auto rank = rankOf(entry); rank < bestRank) {
      bestRank = rank;
      best = &entry;
    }
  }
  return *best;
}

std::optional<Word> Guesser::pickHint(Address question) {
  const std::vector<Word>& hints = hints_[question];
  // Half the time it is one of the latest, which are the likeliest to fit this game.
  const std::size_t first =
      random_.below(2) == 0 ? hints.size() - std::min(hints.size(), kRecentHints) : 0;
  const std::size_t index = first + random_.below(hints.size() - first + 1);
  return index < hints.size() ? std::optional(hints[index]) : std::nullopt;
}

Word Guesser::pickNumber(const State& game) {
  const Word min = game.question.min;
  const Word max = game.question.max;
  const auto& constants = *book_.data().constants();
  std::optional<Word> number;
  switch (random_.below(4)) {
    case 0: number = random_.below(2) == 0 ? min : max; break;
    case 1:
      if (constants.size() > 0) number = constants.Get(random_.below(constants.size()));
      break;
    default: number = pickHint(game.next);
  }
  if (number && min <= *number && *number <= max) return *number;
  return static_cast<Word>(min + random_.below(std::int64_t{max} - min + 1));
}

void Guesser::learn(const Observations& latest) {
  for (const Comparison& comparison : latest.compared) {
    for (const auto& [question, number] : answers_) {
      if (comparison.a == number) addHint(question, comparison.b);
      if (comparison.b == number) addHint(question, comparison.a);
    }
    if (hasJustGivenNumber_) interpolate(answers_.back(), comparison);
  }
}

/// The book may have done sums with a number before it compares it. If they are linear, two answers
/// give the one that makes both sides equal, as in the secant method.
void Guesser::interpolate(Answer answer, const Comparison& comparison) {
  const Sample latest{answer.number, static_cast<double>(comparison.a) - comparison.b};
  const auto [entry, isNew] = samples_.try_emplace({answer.question, comparison.address}, latest);
  const Sample earlier = std::exchange(entry->second, latest);
  if (earlier.number == latest.number || earlier.difference == latest.difference) return;
  const double step = latest.difference * (static_cast<double>(latest.number) - earlier.number) /
                      (latest.difference - earlier.difference);
  if (step == std::round(step) && std::abs(step) <= UINT32_MAX)
    addHint(answer.question, answer.number - static_cast<std::int64_t>(step));
}

void Guesser::addHint(Address question, std::int64_t number) {
  std::vector<Word>& hints = hints_[question];
  if (!std::in_range<Word>(number)) return;
  std::erase(hints, number);
  if (hints.size() == kMaxHints) hints.erase(hints.begin());
  hints.push_back(static_cast<Word>(number));
}

}  // namespace ff::analysis::deep
