#include "compiler/analysis/solve/Solve.h"

#include "compiler/analysis/solve/Route.h"

namespace ff::analysis {
namespace {

using Doubt = Solution::Doubt;
using Status = Explorer::Status;

/// A book may have endless states of which few matter, so it is solved now and then on the way.
constexpr std::size_t kFirstLookAt = 1'000'000;
constexpr std::size_t kGrowthBetweenLooks = 4;
constexpr double kSettled = 1e-12;

Doubt doubtOf(Survey& survey, Status status, Bounds chance) {
  if (status != Status::Complete && chance.high - chance.low <= kSettled) return Doubt::Settled;
  switch (status) {
    case Status::Paused: return Doubt::Settled;
    case Status::OutOfStates: return Doubt::OutOfStates;
    case Status::OutOfMemory: return Doubt::OutOfMemory;
    case Status::Interrupted: return Doubt::Interrupted;
    case Status::Complete: break;
  }
  if (chance.high - chance.low <= kPrecision) return Doubt::None;
  return survey.hasMetTypedText() ? Doubt::TypedText : Doubt::TooLarge;
}

/// A book in which play never comes back to a passage is worth finishing, for an exact answer.
bool mayBeEndless(const Survey& survey) {
  const Reduction& reduction = survey.reduction();
  const auto leadsToItself = [&](const Passage& passage) {
    return std::ranges::count(passage.successors, &passage - reduction.passages.data()) > 0;
  };
  return circlesOf(reduction).size() < reduction.passages.size() ||
         std::ranges::any_of(reduction.passages, leadsToItself);
}

void addRoute(Survey& survey, const Goal& goal, Valuation& valuation, Solution& solution) {
  const Path path = findRoute(survey, goal, valuation);
  if (path.empty()) return;
  StateSpace& space = survey.space();
  std::vector<Playthrough::Visit> visits = survey.playOut(path).visits;

  std::vector<Solution::Stop>& route = solution.route;
  for (const Point point : path) {
    if (!survey.entersSection(point) || route.size() == visits.size()) continue;
    route.push_back({std::move(visits[route.size()]), valuation.at(space.enteredAt(point))});
  }

  const auto firstSection = std::find_if(std::next(path.begin()), path.end(),
                                         [&](Point point) { return survey.entersSection(point); });
  const Playthrough setUp = survey.playOut({path.begin(), firstSection});
  for (const OddsByStat& odds : solution.byStats)
    solution.routeStats.push_back(setUp.game.state().slots[odds.stat->slot()]);
}

}  // namespace

Solution solve(const Subject& subject, const Goal& goal, const SolveOptions& options) {
  const std::unique_ptr<Survey> survey = Survey::begin(subject, options.budget);
  if (!survey) return {};
  const bool looksEarly = mayBeEndless(*survey);
  if (!looksEarly) survey->explorer().takePassagesInOrder();
  for (std::size_t lookAt = kFirstLookAt;; lookAt *= kGrowthBetweenLooks) {
    const Status status = survey->explorer().run(lookAt);
    if (status == Status::Paused && !looksEarly) continue;
    Valuation valuation(*survey, goal, options.policy, options.onProgress);
    Bounds chance = valuation.at({});
    if (status == Status::Paused && chance.high - chance.low > kSettled) continue;

    chance = {std::min(chance.low, 1.0), std::min(chance.high, 1.0)};
    Solution solution{chance, doubtOf(*survey, status, chance), survey->space().states(),
                      survey->goalsFound(goal),
                      oddsByStats(subject.book, survey->space(), options.policy, valuation)};
    if (options.policy == Policy::Best && chance.low > 0)
      addRoute(*survey, goal, valuation, solution);
    return solution;
  }
}

}  // namespace ff::analysis
