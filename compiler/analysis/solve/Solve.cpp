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

Uncertainty uncertaintyOf(Exploration& exploration, Status status, ChanceBounds chance) {
  if (status != Status::Complete && chance.high - chance.low <= kSettled)
    return Uncertainty::Settled;
  switch (status) {
    case Status::Paused: return Uncertainty::Settled;
    case Status::OutOfStates: return Uncertainty::OutOfStates;
    case Status::OutOfMemory: return Uncertainty::OutOfMemory;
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
              Solution& solution) {
  const StatePath path = findRoute(exploration, goal, values);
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
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, options.budget);
  if (!exploration) return {};
  const bool solvesEarly = mayBeEndless(*exploration);
  if (!solvesEarly) exploration->explorer().useTopologicalOrder();
  for (std::size_t checkpoint = kFirstCheckpoint;; checkpoint *= kCheckpointGrowth) {
    const Status status = exploration->explorer().run(checkpoint);
    if (status == Status::Paused && !solvesEarly) continue;
    ValueFunction values(*exploration, goal, options.policy, options.onProgress);
    ChanceBounds chance = values.at({});
    if (status == Status::Paused && chance.high - chance.low > kSettled) continue;

    chance = {std::min(chance.low, 1.0), std::min(chance.high, 1.0)};
    Solution solution{chance, uncertaintyOf(*exploration, status, chance),
                      exploration->space().states(), exploration->goalsFound(goal),
                      oddsByStats(input.book, exploration->space(), options.policy, values)};
    if (options.policy == Policy::Best && chance.low > 0)
      addRoute(*exploration, goal, values, solution);
    return solution;
  }
}

}  // namespace ff::analysis
