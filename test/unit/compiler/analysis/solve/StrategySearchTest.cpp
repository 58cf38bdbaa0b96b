#include "compiler/analysis/solve/strategy/StrategySearch.h"

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/solve/Sampling.h"
#include "compiler/analysis/solve/review/ReviewGames.h"
#include "compiler/analysis/solve/strategy/StrategyReader.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

/// The solver would list so small a book, so this goes straight to its relaxations.
struct RefinedBook {
  explicit RefinedBook(const Compilation& compilation)
      : book(compilation.playable()),
        input{book, {}, StoryGraph(compilation.book()).storedSections(), true},
        goal(book),
        whole(Exploration::begin(input, kAmpleBudget)),
        search(input, *whole, goal, kAmpleBudget),
        games(book, {}, kMaxNaiveStates) {}

  EveryGame::IsGoal isGoal() const {
    return [this](Outcome outcome, Word section) { return goal.isMetBy(outcome, section); };
  }

  Book book;
  AnalysisInput input;
  Goal goal;
  std::unique_ptr<Exploration> whole;
  StrategySearch search;
  EveryGame games;
};

/// The games on the real VM must win as often as the strategy is proved to, and no more often than
/// any can.
void expectEstimateToAgree(RefinedBook& refined, double highest) {
  constexpr std::size_t kGames = 300;
  const double margin = 5 * std::sqrt(0.25 / kGames);
  StrategyReader reader(refined.book, *refined.search.best());
  Solution sampled;
  addEstimates(refined.input, refined.goal, &reader, kGames, kAmpleBudget, sampled);
  const Estimate estimate = sampled.estimate.value_or(Estimate());
  EXPECT_LE(estimate.value, highest + margin);
  if (estimate.games == kGames && refined.search.solution().haveBoundsMet()) {
    EXPECT_GE(estimate.value, refined.search.solution().chance.low - margin);
  }
}

/// Gives whether it made any claim.
bool expectTrueReview(RefinedBook& refined) {
  Solution solution = refined.search.solution();
  reviewGames(refined.input, *refined.whole, refined.goal, refined.search.best().get(),
              kAmpleBudget, solution);
  const Needs needs = solution.review.needs.value_or(Needs());
  for (const Word section : needs.sections)
    EXPECT_FALSE(refined.games.canMeetWithout(refined.isGoal(), section, 0)) << section;
  for (const Word item : needs.items)
    EXPECT_FALSE(refined.games.canMeetWithout(refined.isGoal(), 0, item)) << "item " << item;
  for (const CostlyChoice& choice : solution.review.choices) {
    if (!choice.isFatal) continue;
    EXPECT_FALSE(refined.games.canMeetAfter(refined.isGoal(), choice.section, choice.label))
        << choice.label;
  }
  return !needs.sections.empty();
}

TEST(StrategySearch, BoundsTheTrueChanceAndMakesNoFalseClaim) {
  std::size_t books = 0;
  std::size_t exact = 0;
  std::size_t withNeeds = 0;
  forEachRandomBook([&](const Compilation& compilation, std::uint32_t /*seed*/) {
    RefinedBook refined(compilation);
    const EveryGame::Chance truth = refined.games.chanceOf(refined.isGoal(), true);
    const ChanceBounds found = refined.search.solution().chance;
    EXPECT_LE(found.low, truth.high + kPrecision);
    EXPECT_GE(found.high, truth.low - kPrecision);
    if (!refined.search.best()) return false;
    expectEstimateToAgree(refined, truth.high);
    withNeeds += expectTrueReview(refined) ? 1 : 0;
    ++books;
    exact += refined.search.solution().haveBoundsMet() ? 1 : 0;
    return true;
  });
  EXPECT_GE(exact, books * 3 / 4);
  EXPECT_GE(withNeeds, books / 4);
}

}  // namespace
}  // namespace ff::test
