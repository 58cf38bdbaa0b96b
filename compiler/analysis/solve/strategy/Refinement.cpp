#include "compiler/analysis/solve/strategy/Refinement.h"

#include <algorithm>
#include <cmath>

namespace ff::analysis {
namespace {

/// A round adds what has at least this part of the blame of the worst.
constexpr double kLeastPartOfBlame = 0.25;
/// Gates are cheap to know.
constexpr double kLeastPartForGates = 0.03;
// Of the time that is left.
constexpr double kShareForOdds = 0.7;
constexpr double kShareForGates = 0.25;
constexpr double kShareForListing = 0.75;
/// A new relaxation is in memory beside the one that it replaces, and the other series'.
constexpr double kShareOfMemoryForOdds = 0.6;
constexpr double kShareOfMemoryForGates = 0.1;
/// Cells go together, so they make fewer states than their values would in every combination.
constexpr double kGrowthPerValue = 0.6;
/// A forecast is rough, so one cell is tried unless it seems this many times too costly.
constexpr double kDoubtOfForecast = 3;

bool isLiveIn(const Reduction& reduction, const Region& region, Slot cell) {
  const auto isCell = [&](const StateField& field) { return field.slots.begin == cell; };
  return std::ranges::any_of(region.context, isCell) ||
         std::ranges::any_of(reduction.kernels[region.kernel].sites.front().fields, isCell);
}

double worstOf(const Blame& blame) {
  double worst = 0;
  for (const auto* parts : {&blame.forOdds, &blame.forGates, &blame.loops}) {
    for (const auto& [key, part] : *parts) worst = std::max(worst, part);
  }
  return worst;
}

/// Sorts them, the worst first, and drops those that have much less blame, or less than `least`.
void keepWorst(auto& additions, double least) {
  std::ranges::stable_sort(additions, std::greater(), [](const auto& each) { return each.blame; });
  if (!additions.empty()) least = std::max(least, kLeastPartOfBlame * additions.front().blame);
  std::erase_if(additions, [&](const auto& each) { return each.blame < least; });
}

bool isReadOften(const Reduction& reduction, Slot cell) {
  const auto isOwn = [&](const Kernel& kernel) {
    return std::ranges::count(kernel.sites.front().fields, cell,
                              [](const StateField& field) { return field.slots.begin; }) > 0;
  };
  return 3 * std::ranges::count_if(reduction.kernels, isOwn) > std::ssize(reduction.kernels);
}

}  // namespace

Refinement::Refinement(const Book& book, Exploration& whole, const Goal& goal,
                       const SeenValues& seen)
    : book_(book), whole_(whole), goal_(goal), seen_(seen) {}

bool Refinement::begin(const SearchBudget& budget) { return solve(odds_, {}, budget); }

PlayGraph::Guides Refinement::guides() const {
  PlayGraph::Guides guides = {odds_.guide};
  const auto isKnownToOdds = [&](Slot cell) { return odds_.cells.contains(cell); };
  if (!std::ranges::all_of(gates_.cells, isKnownToOdds)) guides.push_back(gates_.guide);
  return guides;
}

/// The cells that fights need, if any that they touch is blamed.
std::vector<Refinement::Addition> Refinement::scoresIn(const std::map<Slot, double>& blamed) const {
  const Reduction& reduction = whole_.reduction();
  std::vector<Slot> cells;
  std::ranges::copy_if(reduction.cellsOfDiceLoops, std::back_inserter(cells),
                       [&](Slot cell) { return blamed.contains(cell); });
  if (cells.empty()) return {};
  std::ranges::copy(cellsThatFightsNeed(book_, reduction), std::back_inserter(cells));
  std::vector<Addition> additions;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Slot cell = cells[index];
    if (std::ranges::count(additions, cell, &Addition::cell) > 0 ||
        !odds_.abstraction.precision.contains(cell) || odds_.tooCostly.contains(cell))
      continue;
    additions.push_back({.cell = cell});
    // A score that can be restored at every turn would rise without end if its ceiling were
    // unknown.
    const std::optional<Slot> ceiling = ceilingOf(book_, cell);
    if (ceiling && isReadOften(reduction, *ceiling)) cells.push_back(*ceiling);
  }
  return additions;
}

/// For each series, the worst first.
std::vector<Refinement::Addition> Refinement::additionsFor(const Blame& blame) const {
  std::map<Slot, double> forOdds = blame.forOdds;
  std::map<Slot, double> blamedAgain;
  std::vector<Addition> forGates;
  for (const auto& [cell, part] : blame.forGates) {
    if (gates_.tooCostly.contains(cell)) continue;
    if (gates_.cells.contains(cell) || odds_.cells.contains(cell)) {
      blamedAgain[cell] = part;
    } else if (forOdds.contains(cell) && forOdds[cell] > part) {
      forOdds[cell] += part;
    } else {
      forGates.push_back({part, true, cell});
    }
  }
  keepWorst(forGates, kLeastPartForGates * worstOf(blame));
  // The cells that are new to the gates may be all that the others lacked.
  for (const auto& [cell, part] : forGates.empty() ? blamedAgain : std::map<Slot, double>())
    forOdds[cell] += part;

  // Until the hero's scores are known, games are lost at random, and blame says little else.
  std::vector<Addition> additions =
      odds_.cells.empty() ? scoresIn(forOdds) : std::vector<Addition>();
  if (additions.empty()) {
    for (const auto& [cell, part] : forOdds) {
      // One that is kept already is blamed only for values beyond its window.
      const bool isNew = !odds_.cells.contains(cell) ||
                         odds_.abstraction.precision.at(cell) != seen_.windowOf(cell);
      if (isNew && !odds_.tooCostly.contains(cell)) additions.push_back({part, false, cell});
    }
    for (const auto& [loop, part] : blame.loops) {
      if (!odds_.tooCostlyLoops.contains(loop)) additions.push_back({.blame = part, .loop = loop});
    }
    keepWorst(additions, forGates.empty() ? 0 : kLeastPartOfBlame * forGates.front().blame);
    // If not all can be afforded, those that explain the most for their states go first.
    std::ranges::stable_sort(additions, std::greater(), [&](const Addition& each) {
      return each.blame / std::log2(1 + (each.cell ? seen_.countFor(*each.cell) : 1));
    });
  }
  additions.insert(additions.end(), forGates.begin(), forGates.end());
  return additions;
}

bool Refinement::refine(const Blame& blame, const SearchBudget& budget) {
  while (!budget.isSpent()) {
    std::vector<Addition> forOdds = additionsFor(blame);
    if (forOdds.empty()) break;
    const auto rest = std::ranges::stable_partition(forOdds, std::not_fn(&Addition::isForGates));
    const std::vector<Addition> forGates(rest.begin(), rest.end());
    forOdds.erase(rest.begin(), rest.end());
    const bool hasGates = extend(gates_, forGates, budget);
    if (extend(odds_, forOdds, budget) || hasGates) return true;
  }
  return false;
}

/// Adds as many of the first few as it can. If that is none, the first is too costly.
bool Refinement::extend(Series& series, std::vector<Addition> additions,
                        const SearchBudget& budget) {
  if (additions.empty()) return false;
  const bool isOdds = &series == &odds_;
  for (std::size_t count = additions.size(); !budget.isSpent(); count /= 2) {
    SearchBudget share = budget.withShareOfTime(isOdds ? kShareForOdds : kShareForGates);
    share.bytes =
        static_cast<std::size_t>((isOdds ? kShareOfMemoryForOdds : kShareOfMemoryForGates) *
                                 static_cast<double>(budget.bytes));
    count = affordable(series, std::span(additions).first(count), share);
    if (count == 0) break;
    if (solve(series, std::span(additions).first(count), share)) return true;
  }
  const Addition& first = additions.front();
  if (first.cell) {
    series.tooCostly.insert(*first.cell);
  } else {
    series.tooCostlyLoops.insert(first.loop);
  }
  return false;
}

/// A forecast of how many of them the budget allows, from the states that each region has now.
std::size_t Refinement::affordable(const Series& series, std::span<const Addition> additions,
                                   const SearchBudget& budget) const {
  // Gates have few states, so their time says little.
  if (series.cells.empty() || &series == &gates_) return additions.size();
  Guide& guide = *series.guide;
  double room = std::min(static_cast<double>(budget.bytes) / static_cast<double>(guide.bytes()),
                         static_cast<double>(budget.states) / static_cast<double>(guide.states()));
  if (budget.deadline)
    room = std::min(room, (*budget.deadline - SearchBudget::Clock::now()) / series.time);

  const Reduction& reduction = whole_.reduction();
  std::vector<double> states(reduction.regions.size());
  for (const StateGroup& group : guide.exploration().space().groups())
    states[group.region] += static_cast<double>(group.arrivals.size());
  const double limit = room * std::reduce(states.begin(), states.end());
  for (std::size_t index = 0; index < additions.size(); ++index) {
    const std::optional<Slot> cell = additions[index].cell;
    if (!cell || series.cells.contains(*cell)) continue;
    const double growth = 1 + (kGrowthPerValue * static_cast<double>(seen_.countFor(*cell) - 1));
    for (RegionId id = 0; id < states.size(); ++id) {
      if (states[id] > 0 && isLiveIn(reduction, reduction.regions[id], *cell)) states[id] *= growth;
    }
    if (std::reduce(states.begin(), states.end()) > limit * (index == 0 ? kDoubtOfForecast : 1))
      return index;
  }
  return additions.size();
}

bool Refinement::solve(Series& series, std::span<const Addition> additions,
                       const SearchBudget& budget) {
  const SearchBudget::Clock::time_point start = SearchBudget::Clock::now();
  Series next = series;
  for (const Addition& each : additions) {
    if (each.cell) {
      next.cells.insert(*each.cell);
    } else {
      next.loops.insert(each.loop);
    }
  }
  next.abstraction = abstractionOf(book_, whole_.reduction(), next.cells, next.loops, seen_);
  Solution::Uncertainty limit{};
  std::shared_ptr<Exploration> relaxation =
      whole_.relaxed(next.abstraction.precision, budget.withShareOfTime(kShareForListing),
                     next.abstraction.coarseKernels);
  next.guide = Guide::solve(relaxation, goal_, budget, limit);
  if (!next.guide) {
    limit_ = limit;
    return false;
  }
  next.time = SearchBudget::Clock::now() - start;
  series = std::move(next);
  return true;
}

}  // namespace ff::analysis
