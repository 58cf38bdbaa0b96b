#include "compiler/analysis/solve/review/ChoiceCosts.h"

#include <algorithm>

#include "compiler/analysis/solve/review/BookLines.h"

namespace ff::analysis {
namespace {

/// Each choice that leaves a way to win is taken so often, and after that only now and then.
constexpr std::size_t kLeastStrays = 2;
constexpr std::uint32_t kMenusPerStray = 12;
/// A choice is listed if it loses this part of the chance.
constexpr double kLeastPartLost = 0.001;
/// For all the proofs together, in states looked at.
constexpr std::size_t kWorkForProofs = 2'000'000;

}  // namespace

std::optional<Word> ChoiceCosts::note(const Machine& game, Position at, const Outlook& outlook) {
  const Region& region = graph_.reduction().regions[graph_.regionOf(at)];
  const FlowGraph& flow = graph_.reduction().flows[region.section];
  std::vector<std::pair<Record*, Word>> open;
  for (const Move& move : outlook.moves) {
    const StepId step = region.steps[move.decision.offer.site];
    // The choices of a procedure within a fight are tactics, and no part of the story.
    if (game.menu()[move.decision.value].isAction ||
        (region.isDiceLoop && flow.steps[step].caller != kNoStep))
      continue;
    Record& record = records_[{region.section, step, move.decision.offer.carried}];
    if (record.offers++ == 0) {
      record.choice = {region.section, bookLineOf(book_, flow, step),
                       std::string(game.label(move.decision.value).text())};
    }
    record.choice.before += outlook.upper;
    record.choice.after += move.upper;
    if (move.upper > 0) open.emplace_back(&record, move.decision.value);
  }
  if (open.empty()) return std::nullopt;
  const auto [record, position] =
      std::ranges::min(open, {}, [](const auto& each) { return each.first->strays; });
  if (record->strays >= kLeastStrays && generator_.below(kMenusPerStray) != 0) return std::nullopt;
  ++record->strays;
  return position;
}

std::vector<CostlyChoice> ChoiceCosts::result(const SearchBudget& budget) {
  std::vector<CostlyChoice> choices;
  // A writer cannot tell apart the entries of a `[for]` that have one label, so it must hold of
  // all.
  const auto nameOf = [](const CostlyChoice& choice) {
    return std::tuple(choice.section, choice.line, choice.label);
  };
  std::set<std::tuple<Word, BookLine, std::string>> mayBeWon;
  for (const auto& [id, record] : records_) {
    if (record.choice.after > 0) mayBeWon.insert(nameOf(record.choice));
  }
  std::size_t workLeft = kWorkForProofs;
  for (const auto& [id, record] : records_) {
    CostlyChoice choice = record.choice;
    if (choice.after > choice.before * (1 - kLeastPartLost)) continue;
    choice.before /= static_cast<double>(record.offers);
    choice.after /= static_cast<double>(record.offers);
    choice.isFatal = !mayBeWon.contains(nameOf(choice)) && !budget.isInterrupted() &&
                     std::ranges::any_of(graph_.guides(), [&, &id = id](const auto& guide) {
                       return isFatal(id, *guide, workLeft);
                     });
    choices.push_back(std::move(choice));
  }
  std::ranges::stable_sort(choices, std::greater(),
                           [](const CostlyChoice& each) { return each.before - each.after; });
  return choices;
}

/// The guide has every state in which the choice can be made, unless its search was cut short.
bool ChoiceCosts::isFatal(const ChoiceId& id, Guide& guide, std::size_t& workLeft) const {
  const auto [section, step, carried] = id;
  const auto isTheChoice = [&, step = step, carried = carried](const Region& region,
                                                               const KernelOffer& offer) {
    return region.steps[offer.site] == step &&
           (offer.carried == carried || offer.carried == kAnyValue);
  };
  if (!guide.exploration().explorer().openRegions().empty()) return false;
  const std::vector<Region>& regions = graph_.reduction().regions;
  for (RegionId region = 0; region < regions.size(); ++region) {
    if (regions[region].section != section || std::ranges::count(regions[region].steps, step) == 0)
      continue;
    const auto isWanted = [&](const KernelOffer& offer) {
      return isTheChoice(regions[region], offer);
    };
    if (guide.bounds().mayWinAfter(region, isWanted, workLeft)) return false;
  }
  return true;
}

}  // namespace ff::analysis
