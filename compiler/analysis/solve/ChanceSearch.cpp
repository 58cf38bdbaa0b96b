#include "compiler/analysis/solve/ChanceSearch.h"

#include "compiler/analysis/solve/strategy/Scope.h"
#include "compiler/analysis/solve/strategy/StrategySearch.h"

namespace ff::analysis {
namespace {

/// So many can be listed in some seconds.
constexpr std::size_t kMaxForecastOfSmallBook = 8'000'000;
constexpr double kShareOfTimeForSmallBook = 0.55;
/// A forecast errs on the high side, so this is well below what a state takes.
constexpr std::size_t kBytesPerForecastState = 4;

}  // namespace

ChanceSearch::Result ChanceSearch::run(const Goal& goal, const SolveOptions& options) {
  if (options.policy == Policy::Random) return listAll(goal, options);
  const SearchBudget& budget = options.budget;
  Result listed;
  bool hasGivenUp = true;
  if (!isTooLargeToList_) {
    SolveOptions share = options;
    share.budget = budget.withShareOfTime(kShareOfTimeForSmallBook);
    listed = list(goal, share, kMaxForecastOfSmallBook);
    if (listed.best || budget.isInterrupted()) return listed;
    hasGivenUp = listing_->hasGivenUp();
    listing_.reset();
    isTooLargeToList_ = true;
  }

  if (!unshared_) unshared_ = whole_.restartedWith(withOwnKernels(whole_.reduction()), budget);
  const StrategySearch search(input_, *unshared_, goal, budget);
  const Solution::Uncertainty limitOfListing = listed.solution.uncertainty;
  Result result{combined(std::move(listed.solution), search.solution()), search.best()};
  if (result.solution.haveBoundsMet() || budget.isInterrupted()) return result;
  if (!hasGivenUp) result.solution.uncertainty = limitOfListing;
  // With no deadline, the budget is all that the user asked the search to mind.
  result.mayBeListed = hasGivenUp && !(search.hasOutgrownBudget() && budget.deadline);
  return result;
}

ChanceSearch::Result ChanceSearch::listAll(const Goal& goal, const SolveOptions& options) {
  return list(goal, options, options.budget.bytes / kBytesPerForecastState);
}

ChanceSearch::Result ChanceSearch::list(const Goal& goal, const SolveOptions& options,
                                        std::size_t maxForecast) {
  if (!listing_) listing_.emplace(input_, whole_, options.budget, maxForecast);
  auto [solution, guide] = listing_->solve(goal, options);
  if (!guide || options.policy == Policy::Random) return {std::move(solution)};
  const std::size_t spareBytes = guide->exploration().spareBytes();
  return {std::move(solution),
          std::make_shared<GuidedStrategy>(input_.book, whole_, goal, PlayGraph::Guides{guide},
                                           std::max(spareBytes, options.budget.bytes / 10))};
}

Solution combined(Solution earlier, Solution later) {
  const ChanceBounds chance = narrower(earlier.chance, later.chance);
  const Solution::Uncertainty uncertainty = later.uncertainty;
  const bool takesLater =
      later.haveBoundsMet() || (!earlier.estimate && later.chance.low >= earlier.chance.low);
  Solution both = std::move(takesLater ? later : earlier);
  both.chance = chance;
  both.uncertainty = uncertainty;
  if (!both.haveBoundsMet()) return both;
  both.estimate.reset();
  both.review.obstacles.clear();
  if (uncertainty != Solution::Uncertainty::Settled) both.uncertainty = Solution::Uncertainty::None;
  return both;
}

}  // namespace ff::analysis
