#include "compiler/tools/operations/Solve.h"
#include "test/unit/compiler/tools/operations/BookInMemory.h"

namespace ff::test {
namespace {

using SolveOperation = BookInMemory;
using Uncertainty = analysis::Solution::Uncertainty;

TEST_F(SolveOperation, GivesTheChanceThatIsAskedFor) {
  const Compilation book = checkText(kCoinBook);
  const auto chanceOf = [&](const operations::SolveRequest& request) {
    return operations::solve(book, request, host).solution.chance.low;
  };
  EXPECT_NEAR(chanceOf({}), 0.5, 1e-9);
  EXPECT_NEAR(chanceOf({.policy = analysis::Policy::Random}), 0.25, 1e-9);
  EXPECT_NEAR(chanceOf({.goals = {"gate"}}), 0, 1e-9);
  EXPECT_NEAR(chanceOf({.opening = {.from = "garden"}}), 1, 1e-9);
  EXPECT_THROW(chanceOf({.goals = {"cellar"}}), std::invalid_argument);
}

TEST_F(SolveOperation, SaysWhenEveryEndingCounts) {
  const Compilation book = checkText("== gate\n~ end\n");
  EXPECT_TRUE(operations::solve(book, {}, host).countsAnyEnd);
  EXPECT_FALSE(operations::solve(book, {.goals = {"gate"}}, host).countsAnyEnd);
  EXPECT_FALSE(operations::solve(checkText(kCoinBook), {}, host).countsAnyEnd);
}

TEST_F(SolveOperation, RefusesABookWithErrors) {
  EXPECT_THROW(operations::solve(checkText("== gate\n-> cellar\n"), {}, host),
               std::invalid_argument);
}

TEST_F(SolveOperation, StopsAtItsLimit) {
  const auto result =
      operations::solve(checkText(kEndlessBook), {.limits = {1'000, operations::kGibibyte}}, host);
  EXPECT_EQ(result.solution.uncertainty, Uncertainty::OutOfStates);
}

TEST_F(SolveOperation, CancelledItGivesTheBoundsSoFar) {
  cancelAfterReports(1);
  const auto result = operations::solve(checkText(kEndlessBook), {}, host);
  EXPECT_EQ(result.solution.uncertainty, Uncertainty::Interrupted);
  EXPECT_LT(result.solution.chance.low, result.solution.chance.high);
  EXPECT_EQ(reports.front().stage, operations::ProgressReport::Stage::Exploring);
}

}  // namespace
}  // namespace ff::test
