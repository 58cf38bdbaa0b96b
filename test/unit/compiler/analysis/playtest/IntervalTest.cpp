#include <gtest/gtest.h>

#include <cmath>

#include "compiler/analysis/playtest/Findings.h"

namespace ff::playtest {
namespace {

/// Each end is a chance from which the count lies 1.96 standard errors away.
TEST(Interval, EndsSolveWilsonsEquation) {
  for (const auto& [count, runs] : {std::pair(1, 2), std::pair(81, 263), std::pair(3, 100'000)}) {
    const auto [low, high] = intervalOf(count, runs);
    const auto errorsFrom = [count = count, runs = runs](double chance) {
      return (count - chance * runs) / std::sqrt(runs * chance * (1 - chance));
    };
    EXPECT_NEAR(errorsFrom(low), 1.959964, 1e-6);
    EXPECT_NEAR(errorsFrom(high), -1.959964, 1e-6);
  }
}

TEST(Interval, LeavesRoomBesideNoneAndAll) {
  EXPECT_EQ(intervalOf(0, 20).low, 0);
  EXPECT_NEAR(intervalOf(0, 20).high, 0.1611, 1e-4);
  EXPECT_NEAR(intervalOf(20, 20).low, 0.8389, 1e-4);
  EXPECT_EQ(intervalOf(20, 20).high, 1);
}

TEST(Interval, KnowsNothingWithoutRuns) {
  EXPECT_EQ(intervalOf(0, 0).low, 0);
  EXPECT_EQ(intervalOf(0, 0).high, 1);
}

}  // namespace
}  // namespace ff::playtest
