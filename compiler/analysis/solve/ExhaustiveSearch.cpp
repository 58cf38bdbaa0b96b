#include "compiler/analysis/solve/ExhaustiveSearch.h"

#include "compiler/analysis/solve/Route.h"
#include "compiler/analysis/solve/review/Obstacles.h"

namespace ff::analysis {
namespace {

using Uncertainty = Solution::Uncertainty;
using Status = Explorer::Status;

/// At checkpoints it forecasts the book's size. A book may also have endless states of which few
/// matter, so one in which play can come back is solved at every other of the early ones.
constexpr std::size_t kFirstCheckpoint = 125'000;
constexpr std::size_t kCheckpointGrowth = 2;
constexpr std::size_t kLastEarlyCheckpoint = 500'000;
constexpr std::size_t kFewGroupsPerRegion = 40;
constexpr std::size_t kDoubtOfFewGroups = 3;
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

bool isSettled(ChanceBounds chance) { return chance.high - chance.low <= kSettled; }

/// `earlier` is what an earlier checkpoint proved.
ChanceBounds provedBy(const ValueFunction& values, Status status, ChanceBounds earlier) {
  ChanceBounds chance = values.at({});
  if (values.mayMissOverflow()) {
    if (status == Status::Complete || isSettled(chance)) throw CountersInDoubt{};
    chance.low = 0;
  }
  if (values.mayMissOverflow() || !values.isFinished()) chance = narrower(earlier, chance);
  return {std::min(chance.low, 1.0), std::min(chance.high, 1.0)};
}

Solution describe(const AnalysisInput& input, Guide& guide, const Goal& goal,
                  const SolveOptions& options, Status status, ChanceBounds chance) {
  Exploration& exploration = guide.exploration();
  ValueFunction& values = guide.values();
  Solution solution{
      chance, uncertaintyOf(exploration, status, chance), exploration.space().states(),
      exploration.goalsFound(goal),
      oddsByStats(input.book, exploration.space(), options.policy, values, options.budget)};
  if (options.policy == Policy::Best && chance.low > 0) {
    const StatePath route = findRoute(exploration, goal, values, options.budget);
    addRoute(input, exploration, route, values, solution);
  }
  if (status == Status::Complete && !solution.haveBoundsMet())
    solution.review.obstacles = unknownsMetBy(input.book, exploration);
  return solution;
}

}  // namespace

ExhaustiveSearch::ExhaustiveSearch(const AnalysisInput& input, Exploration& whole,
                                   const SearchBudget& budget, std::size_t maxForecast)
    : input_(input),
      exploration_(whole.restarted(budget.withShareOfTime(kShareForExploring))),
      maxForecast_(maxForecast) {
  if (!exploration_->mayBeEndless()) exploration_->explorer().useTopologicalOrder();
}

/// As if every region will be entered in as many states as the fullest so far. The ways to leave
/// the set-up count too, since they are all listed before any is followed. While the groups are
/// few, the states are the hero's scores in a few large fights, and say little of the other
/// regions.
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
  if (starts == 0 && space.groups().size() <= kFewGroupsPerRegion * arrivals.size())
    return space.states() / kDoubtOfFewGroups;
  return std::max(starts, std::ranges::max(arrivals)) * arrivals.size();
}

/// Explores up to the next point at which the chances are worth working out.
Explorer::Status ExhaustiveSearch::advance() {
  for (;;) {
    checkpoint_ = checkpoint_ == 0 ? kFirstCheckpoint : checkpoint_ * kCheckpointGrowth;
    const Status status = exploration_->explorer().run(checkpoint_);
    hasGivenUp_ = status == Status::Paused && forecast() > maxForecast_;
    solvesEarly_ =
        exploration_->mayBeEndless() && !solvesEarly_ && checkpoint_ <= kLastEarlyCheckpoint;
    if (status != Status::Paused || hasGivenUp_ || solvesEarly_) return status;
  }
}

ExhaustiveSearch::Result ExhaustiveSearch::solve(const Goal& goal, const SolveOptions& options) {
  const SearchBudget& budget = options.budget;
  for (ChanceBounds chance = kUnknownChance;;) {
    Status status = advance();
    if (hasGivenUp_ && options.policy == Policy::Best && !solvesEarly_) return {};
    auto guide =
        std::make_shared<Guide>(exploration_, goal, options.policy, budget, options.onProgress);
    const ValueFunction& values = guide->values();
    if (!values.isFinished())
      status = budget.isInterrupted() ? Status::Interrupted : Status::OutOfTime;
    chance = provedBy(values, status, chance);
    if (status == Status::Paused && !isSettled(chance) && !hasGivenUp_) continue;

    if (status == Status::Paused) status = Status::OutOfMemory;
    if (values.mayMissOverflow())
      return {{chance, analysis::uncertaintyOf(status), exploration_->space().states()}};
    const bool isFinal = values.isFinished() && (status == Status::Complete || isSettled(chance));
    Solution solution = describe(input_, *guide, goal, options, status, chance);
    return {std::move(solution), isFinal ? std::move(guide) : nullptr};
  }
}

}  // namespace ff::analysis
