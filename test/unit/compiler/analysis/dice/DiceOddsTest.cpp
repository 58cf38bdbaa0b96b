#include "compiler/analysis/dice/DiceOdds.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace ff::test {
namespace {

using enum DiceRule;
using Chances = std::map<Word, double>;

Distribution distributionOf(const Roll& roll) { return std::get<Distribution>(oddsOf(roll)); }

/// Has the VM total every way in which the dice can fall, down to a chance of `rarest`.
void enumerate(Roll roll, std::vector<Word>& faces, double chance, double rarest, Chances& totals) {
  const auto exploded = roll.rule == Exploding ? std::ranges::count(faces, roll.sides) : 0;
  if (roll.sides <= 0 || std::ssize(faces) - exploded >= roll.count) {
    ASSERT_EQ(Dice(0, faces).roll(roll), std::nullopt);
    totals[roll.total] += chance;
    return;
  }
  for (Word face = 1; face <= roll.sides && chance > rarest; ++face) {
    faces.push_back(face);
    enumerate(roll, faces, chance / roll.sides, rarest, totals);
    faces.pop_back();
  }
}

Chances enumerated(const Roll& roll, double rarest = 0) {
  std::vector<Word> faces;
  Chances totals;
  enumerate(roll, faces, 1, rarest, totals);
  return totals;
}

TEST(DiceOdds, MatchEveryWayThatSmallDiceCanFall) {
  for (const DiceRule rule : {Sum, AtLeast, AtMost, KeepHighest, KeepLowest}) {
    for (Word count = -1; count <= 4; ++count) {
      for (Word sides = -1; sides <= 6; ++sides) {
        for (const Word threshold : {INT32_MIN, -1, 0, 1, 2, 3, 4, 5, 6, 7, INT32_MAX}) {
          const Roll roll{rule, count, sides, threshold};
          SCOPED_TRACE(roll.notation());
          const Distribution odds = distributionOf(roll);
          const Chances expected = enumerated(roll);
          ASSERT_EQ(odds.outcomes().size(), expected.size());
          ASSERT_EQ(odds.cutOff(), 0);
          for (const auto& [total, chance] : expected)
            ASSERT_NEAR(odds.chanceOf(total), chance, 1e-13);
        }
      }
    }
  }
}

TEST(DiceOdds, MatchEveryWayThatExplodingDiceCanFall) {
  for (Word count = 1; count <= 2; ++count) {
    for (Word sides = 2; sides <= 6; ++sides) {
      const Roll roll{Exploding, count, sides};
      SCOPED_TRACE(roll.notation());
      const Distribution odds = distributionOf(roll);
      Chances expected = enumerated(roll, 1e-30);
      for (const auto& [total, chance] : odds.outcomes()) {
        ASSERT_NEAR(chance / expected[total], 1, 1e-12) << total;
        expected.erase(total);
      }
      double leftOut = 0;
      for (const auto& [total, chance] : expected) leftOut += chance;
      EXPECT_NEAR(odds.cutOff() / leftOut, 1, 1e-3);
      EXPECT_LT(odds.cutOff(), kExplosionCutOff);
    }
  }
}

/// Pearson's statistic, as standard deviations above its mean. Rare totals count as one.
double misfitOf(Roll rolled, const Distribution& odds) {
  constexpr int kRolls = 20'000;
  Dice dice(7);
  std::map<Word, int> seen;
  for (int i = 0; i < kRolls; ++i) {
    dice.roll(rolled);
    ++seen[rolled.total];
  }
  double statistic = 0;
  double classes = 0;
  double restSeen = kRolls;
  double restExpected = kRolls;
  for (const auto& [total, chance] : odds.outcomes()) {
    const double expected = chance * kRolls;
    if (expected < 10 || restExpected - expected < 10) continue;
    statistic += std::pow(seen[total] - expected, 2) / expected;
    restSeen -= seen[total];
    restExpected -= expected;
    ++classes;
  }
  statistic += std::pow(restSeen - restExpected, 2) / restExpected;
  return (statistic - classes) / std::sqrt(2 * classes);
}

TEST(DiceOdds, FitTheRollsOfTheVm) {
  for (const Roll& roll :
       {Roll{Sum, 2, 6}, Roll{Sum, 30, 20}, Roll{Exploding, 2, 6}, Roll{Exploding, 9, 2},
        Roll{AtLeast, 12, 10, 8}, Roll{AtMost, 12, 10, 2}, Roll{KeepHighest, 4, 6, 3},
        Roll{KeepHighest, 50, 20, 10}, Roll{KeepLowest, 9, 12, 4}}) {
    EXPECT_LT(misfitOf(roll, distributionOf(roll)), 4) << roll.notation();
  }
}

TEST(DiceOdds, DoNotFitTheRollsOfOtherDice) {
  EXPECT_GT(misfitOf({Sum, 2, 6}, distributionOf({Exploding, 2, 6})), 4);
  EXPECT_GT(misfitOf({KeepHighest, 45, 20, 10}, distributionOf({KeepHighest, 50, 20, 10})), 4);
}

TEST(DiceOdds, AreAccurateInTheTails) {
  const auto expectClose = [](const Roll& roll, Word total, double chance) {
    EXPECT_NEAR(distributionOf(roll).chanceOf(total) / chance, 1, 1e-11) << roll.notation();
  };
  expectClose({Sum, 300, 6}, 300, std::pow(6, -300));
  expectClose({Sum, 300, 6}, 1799, 300 * std::pow(6, -300));
  expectClose({AtLeast, 200, 10, 10}, 200, 1e-200);
  expectClose({KeepHighest, 50, 20, 10}, 10, std::pow(20, -50));
  expectClose({KeepLowest, 50, 20, 10}, 199, 50 * std::pow(20, -50));
}

TEST(DiceOdds, ListEvenWhatIsTooRareForADouble) {
  const Distribution odds = distributionOf({Sum, 1000, 6});
  EXPECT_EQ(odds.outcomes().size(), 5001U);
  EXPECT_EQ(odds.highest(), 6000);
  EXPECT_TRUE(std::ranges::all_of(odds.outcomes(), [](ValueChance o) { return o.chance >= 0; }));
  EXPECT_NEAR(odds.mean(), 3500, 1e-9);
  EXPECT_NEAR(odds.standardDeviation(), std::sqrt(1000 * 35.0 / 12), 1e-9);
}

TEST(DiceOdds, FailWhereTheVmWould) {
  for (const Roll& roll :
       {Roll{Exploding, 0, 1}, Roll{Sum, kMaxDice + 1, 0}, Roll{Sum, 1, kMaxSides + 1}}) {
    EXPECT_EQ(std::get<CannotRoll>(oddsOf(roll)).problem, roll.problem());
  }
}

TEST(DiceOdds, RefuseWhatIsTooLarge) {
  for (const DiceRule rule : {Sum, Exploding, KeepHighest, KeepLowest}) {
    EXPECT_TRUE(std::holds_alternative<OddsTooLarge>(oddsOf({rule, kMaxDice, kMaxSides, 2})));
  }
  EXPECT_NEAR(distributionOf({AtMost, kMaxDice, kMaxSides, 1000}).mean(), 10, 1e-9);
}

TEST(DiceOdds, ShareABudget) {
  OddsBudget budget(100'000);
  EXPECT_TRUE(std::holds_alternative<Distribution>(oddsOf({Sum, 100, 6}, budget)));
  EXPECT_TRUE(std::holds_alternative<OddsTooLarge>(oddsOf({Sum, 100, 6}, budget)));
}

}  // namespace
}  // namespace ff::test
