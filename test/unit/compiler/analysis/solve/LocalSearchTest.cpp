#include "compiler/analysis/solve/strategy/LocalSearch.h"

#include "compiler/analysis/solve/strategy/Evaluation.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

/// From a strategy that takes the first of equal options, and a guide that knows no variable.
double chanceAfterLocalSearch(const std::string& source) {
  FirstRefinement first(source);
  GuidedStrategy play(first.book, *first.whole, first.goal, first.refinement.guides(),
                      kAmpleBudget.bytes);
  searchLocally(play, 30'000, kAmpleBudget);
  return Evaluation(play.graph, &play.strategy, kAmpleBudget).lower();
}

TEST(LocalSearch, BuysAThingAndUsesIt) {
  const double chance = chanceAfterLocalSearch(R"(
~ item pitch
~ var odds = 10
== shop
* Keep your money
    ~ odds += 1
* Buy pitch
    ~ give(pitch)
The roof drips.
* Walk past the leak
    ~ odds += 0
* [if has(pitch)] Stop the leak
    ~ odds += 4
-> last
== last
~ if 1d20 <= odds
    ~ win
~ lose
)");
  EXPECT_NEAR(chance, 0.7, kPrecision);
}

}  // namespace
}  // namespace ff::test
