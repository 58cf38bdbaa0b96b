#include "compiler/analysis/solve/ExhaustiveSearch.h"

#include "compiler/analysis/solve/Route.h"
#include "compiler/analysis/solve/review/Obstacles.h"

namespace ff::analysis {
namespace {

using Uncertainty = Solution::Uncertainty;
using Status = Explorer::Status;

/// At checkpoints it forecasts the book's size. A book may also have endless states of which few
/// matter, so one in which play can come back is solved at every other.
constexpr std::size_t kFirstCheckpoint = 125'000;
constexpr std::size_t kCheckpointGrowth = 2;
constexpr std::size_t kStatesPerGroup = 16;
constexpr std::size_t kSharedArrivalsPerState = 32;
constexpr double kSettled = 1e-12;
/// The rest of the time is for working out the chances.
constexpr double kShareForExploring = 0.7;

Uncertainty uncertaintyOf(Exploration& exploration, Status status, ChanceBounds chance) {
  if (status != Status::Complete)
    return chance.high - chance.low <= kSettled ? Uncertainty::Settled
                                                : analysis::uncertaintyOf(status);
  if (chance.high - chance.low <= kPrecision) return Uncertainty::None;
  return exploration.hasMetTypedText() ? Uncertainty::TypedText : Uncertainty::TooLarge;
}

void addRoute(const AnalysisInput& input, Exploration& exploration, const StatePath& path,
              const ValueFunction& values, Solution& solution) {
  StateSpace& space = exploration.space();
  std::vector<ChanceBounds> atSections;
  for (const StateId state : path) {
    if (exploration.entersSection(state)) atSections.push_back(values.at(space.arrivalAt(state)));
  }
  solution.setRoute(input, inputsAlong(space, path), atSections);
}

}  // namespace

ExhaustiveSearch::ExhaustiveSearch(const AnalysisInput& input, Exploration& whole,
                                   const SearchBudget& budget, std::size_t maxForecast)
    : input_(input),
      exploration_(whole.restarted(budget.withShareOfTime(kShareForExploring))),
      maxForecast_(maxForecast),
      checkpoint_(kFirstCheckpoint) {
  if (!exploration_->mayBeEndless()) exploration_->explorer().useTopologicalOrder();
}

/// As if every region will be entered in as many states as the fullest so far. The ways to leave
/// the set-up count too, since they are all listed before any is followed.
std::size_t ExhaustiveSearch::forecast() {
  StateSpace& space = exploration_->space();
  std::vector<std::size_t> arrivals(exploration_->reduction().regions.size());
  // If play never comes back, a group that has its kernel's work done for it costs far less than
  // its states would.
  const bool isDiscounted = !exploration_->mayBeEndless();
  for (GroupId id = 0; id < space.groups().size(); ++id) {
    const StateGroup& group = space.groups()[id];
    const std::size_t size = group.arrivals.size();
    const bool isShared =
        isDiscounted && arrivals[group.region] >= space.graphOf(id).entries.size();
    arrivals[group.region] +=
        isShared ? std::min(size, kStatesPerGroup + (size / kSharedArrivalsPerState)) : size;
  }
  const std::size_t starts = space.groups().front().explored == 0 ? space.states() : 0;
  return std::max(starts, std::ranges::max(arrivals)) * arrivals.size();
}

ExhaustiveSearch::Result ExhaustiveSearch::solve(const Goal& goal, const SolveOptions& options) {
  const SearchBudget& budget = options.budget;
  Exploration& exploration = *exploration_;
  ChanceBounds chance = kUnknownChance;
  for (bool solvesEarly = false;; checkpoint_ *= kCheckpointGrowth) {
    Status status = exploration.explorer().run(checkpoint_);
    const bool isPaused = status == Status::Paused;
    hasGivenUp_ = isPaused && forecast() > maxForecast_;
    solvesEarly = exploration.mayBeEndless() && (!solvesEarly || hasGivenUp_);
    if (hasGivenUp_ && options.policy == Policy::Best && !solvesEarly) return {};
    if (isPaused && !hasGivenUp_ && !solvesEarly) continue;

    auto guide =
        std::make_shared<Guide>(exploration_, goal, options.policy, budget, options.onProgress);
    ValueFunction& values = guide->values();
    if (!values.isFinished())
      status = budget.isInterrupted() ? Status::Interrupted : Status::OutOfTime;
    if (values.mayMissOverflow()) {
      const ChanceBounds trusted = values.at({});
      if (status == Status::Complete || trusted.high - trusted.low <= kSettled)
        throw CountersInDoubt{};
      chance = narrower(chance, {0, trusted.high});
      if (status == Status::Paused && !hasGivenUp_) continue;
      return {{chance,
               analysis::uncertaintyOf(status == Status::Paused ? Status::OutOfMemory : status),
               exploration.space().states()}};
    }
    chance = values.isFinished() ? values.at({}) : narrower(chance, values.at({}));
    const bool isSettled = chance.high - chance.low <= kSettled;
    if (status == Status::Paused && !isSettled && !hasGivenUp_) continue;

    chance = {std::min(chance.low, 1.0), std::min(chance.high, 1.0)};
    if (status == Status::Paused) status = Status::OutOfMemory;
    Solution solution{
        chance, uncertaintyOf(exploration, status, chance), exploration.space().states(),
        exploration.goalsFound(goal),
        oddsByStats(input_.book, exploration.space(), options.policy, values, budget)};
    if (options.policy == Policy::Best && chance.low > 0)
      addRoute(input_, exploration, findRoute(exploration, goal, values, budget), values, solution);
    if (status == Status::Complete && !solution.haveBoundsMet())
      solution.review.obstacles = unknownsMetBy(input_.book, exploration);
    const bool isFinal = values.isFinished() && (status == Status::Complete || isSettled);
    return {std::move(solution), isFinal ? std::move(guide) : nullptr};
  }
}

}  // namespace ff::analysis
