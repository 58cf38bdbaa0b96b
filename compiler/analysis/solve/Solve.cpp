#include "compiler/analysis/solve/Solve.h"

#include "compiler/analysis/solve/Route.h"

namespace ff::analysis {
namespace {

using Uncertainty = Solution::Uncertainty;
using Status = Explorer::Status;

/// A book may have endless states of which few matter, so it is solved at checkpoints during the
/// search.
constexpr std::size_t kFirstCheckpoint = 1'000'000;
constexpr std::size_t kCheckpointGrowth = 4;
constexpr double kSettled = 1e-12;
/// The rest of the time is for working out the chances.
constexpr double kShareForExploring = 0.7;

Status statusOfStopped(const SearchBudget& budget) {
  return budget.isInterrupted() ? Status::Interrupted : Status::OutOfTime;
}

Uncertainty uncertaintyOf(Exploration& exploration, Status status, ChanceBounds chance) {
  if (status != Status::Complete && chance.high - chance.low <= kSettled)
    return Uncertainty::Settled;
  switch (status) {
    case Status::Paused: return Uncertainty::Settled;
    case Status::OutOfStates: return Uncertainty::OutOfStates;
    case Status::OutOfMemory: return Uncertainty::OutOfMemory;
    case Status::OutOfTime: return Uncertainty::OutOfTime;
    case Status::Interrupted: return Uncertainty::Interrupted;
    case Status::Complete: break;
  }
  if (chance.high - chance.low <= kPrecision) return Uncertainty::None;
  return exploration.hasMetTypedText() ? Uncertainty::TypedText : Uncertainty::TooLarge;
}

/// If play never returns to a region, the search is worth finishing, for an exact answer.
bool mayBeEndless(const Exploration& exploration) {
  const Reduction& reduction = exploration.reduction();
  const auto leadsToItself = [&](const Region& region) {
    return std::ranges::count(region.successors, &region - reduction.regions.data()) > 0;
  };
  return componentsOf(reduction).size() < reduction.regions.size() ||
         std::ranges::any_of(reduction.regions, leadsToItself);
}

void addRoute(Exploration& exploration, const Goal& goal, ValueFunction& values,
              const SearchBudget& budget, Solution& solution) {
  const StatePath path = findRoute(exploration, goal, values, budget);
  if (path.empty()) return;
  StateSpace& space = exploration.space();
  std::vector<Trace::SectionVisit> visits = exploration.replayPath(path).visits;

  std::vector<Solution::RouteStep>& route = solution.route;
  for (const StateId state : path) {
    if (!exploration.entersSection(state) || route.size() == visits.size()) continue;
    route.push_back({std::move(visits[route.size()]), values.at(space.arrivalAt(state))});
  }

  const auto firstSection = std::find_if(std::next(path.begin()), path.end(), [&](StateId state) {
    return exploration.entersSection(state);
  });
  const Trace setUp = exploration.replayPath({path.begin(), firstSection});
  for (const OddsByStat& odds : solution.byStats)
    solution.routeStats.push_back(setUp.game.state().slots[odds.stat->slot()]);
}

}  // namespace

Solution solve(const AnalysisInput& input, const Goal& goal, const SolveOptions& options) {
  const SearchBudget& budget = options.budget;
  const SearchBudget forExploring = budget.withShareOfTime(kShareForExploring);
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, forExploring);
  if (!exploration && budget.isInterrupted()) return {.uncertainty = Uncertainty::Interrupted};
  if (!exploration && forExploring.isLate()) return {.uncertainty = Uncertainty::OutOfTime};
  if (!exploration) return {};
  ChanceBounds chance = kUnknownChance;
  const bool solvesEarly = mayBeEndless(*exploration);
  if (!solvesEarly) exploration->explorer().useTopologicalOrder();
  for (std::size_t checkpoint = kFirstCheckpoint;; checkpoint *= kCheckpointGrowth) {
    Status status = exploration->explorer().run(checkpoint);
    if (status == Status::Paused && !solvesEarly) continue;
    ValueFunction values(*exploration, goal, options.policy, budget, options.onProgress);
    if (!values.isFinished()) status = statusOfStopped(budget);
    const ChanceBounds latest = values.at({});
    chance = values.isFinished() ? latest
                                 : ChanceBounds{std::max(chance.low, latest.low),
                                                std::min(chance.high, latest.high)};
    if (status == Status::Paused && chance.high - chance.low > kSettled) continue;

    chance = {std::min(chance.low, 1.0), std::min(chance.high, 1.0)};
    Solution solution{
        chance, uncertaintyOf(*exploration, status, chance), exploration->space().states(),
        exploration->goalsFound(goal),
        oddsByStats(input.book, exploration->space(), options.policy, values, budget)};
    if (options.policy == Policy::Best && chance.low > 0)
      addRoute(*exploration, goal, values, budget, solution);
    return solution;
  }
}

}  // namespace ff::analysis
