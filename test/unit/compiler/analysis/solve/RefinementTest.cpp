#include "compiler/analysis/solve/strategy/Refinement.h"

#include <random>

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/solve/strategy/Scope.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

/// Most relaxations that outgrow it have no end of states, and would only take time.
const SearchBudget kBudgetOfRefinement{1'000, kAmpleBudget.bytes};

/// Each cell that it blames, it blames in one region.
Blame randomBlame(const Reduction& reduction, std::mt19937& random) {
  Blame blame;
  for (const Slot cell : lastingCellsOf(reduction)) {
    const RegionId region = random() % reduction.regions.size();
    if (random() % 2 == 0 || reduction.regions[region].steps.empty()) continue;
    blame.forOdds[cell] = blame.places[cell][region] = 1;
  }
  for (const Region& region : reduction.regions) {
    if (region.isDiceLoop && random() % 3 == 0) blame.loops[region.kernel] = 1;
  }
  return blame;
}

/// With none of the graphs that a refinement takes over from the one before.
std::shared_ptr<Guide> solvedAfresh(Exploration& whole, const Abstraction& abstraction,
                                    const Goal& goal) {
  const auto& [precision, coarseKernels, scopes] = abstraction;
  Solution::Uncertainty limit{};
  return Guide::solve(
      whole.restartedWith(relax(whole.reduction(), precision, coarseKernels, scopes), kAmpleBudget),
      goal, kAmpleBudget, limit);
}

TEST(Refinement, StaysABoundWithScopesAndReusedGraphs) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    const Book book = compilation.playable();
    const AnalysisInput input{book, {}, StoryGraph(compilation.book()).storedSections(), true};
    const Goal goal(book);
    const auto isGoal = [&](Outcome outcome, Word section) {
      return goal.isMetBy(outcome, section);
    };
    const double truth = EveryGame(book, {}, kMaxNaiveStates).chanceOf(isGoal, true).low;
    const std::unique_ptr<Exploration> shared = Exploration::begin(input, kAmpleBudget);
    const std::unique_ptr<Exploration> whole =
        shared->restartedWith(withOwnKernels(shared->reduction()), kAmpleBudget);
    const SeenValues seen;
    Refinement refinement(book, *whole, goal, seen, 0);
    if (!refinement.begin(kBudgetOfRefinement)) return false;

    std::mt19937 random(seed);
    bool hasScopes = false;
    for (int round = 0; round < 3; ++round) {
      if (!refinement.refine(randomBlame(whole->reduction(), random), kBudgetOfRefinement))
        continue;
      const double upper = refinement.guides().front()->upper();
      EXPECT_GE(upper, truth - kPrecision) << "round " << round;
      if (const std::shared_ptr<Guide> fresh = solvedAfresh(*whole, refinement.odds(), goal)) {
        EXPECT_NEAR(upper, fresh->upper(), kPrecision) << "round " << round;
      }
      hasScopes |= !refinement.odds().scopes.empty();
    }
    return hasScopes;
  });
}

TEST(Refinement, BoundsABookThatGoesThroughALargePack) {
  FirstRefinement first(R"(
~ use classic
~ item rope, lamp, key, map, oar, net, axe, cup, pot, pin, saw, bow
== market
* [stay] [for ware in items()] [if not has(ware)] Take {ware}
    ~ give(ware)
* Go on -> customs
== customs
~ confiscate()
* Wait -> gate
== gate
~ give_back()
~ if has(key) and 1d4 == 1
    ~ win
~ lose
)");
  EXPECT_NEAR(first.refinement.guides().front()->upper(), 0.25, kPrecision);
}

}  // namespace
}  // namespace ff::test
