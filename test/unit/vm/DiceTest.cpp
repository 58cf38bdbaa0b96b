#include "vm/Dice.h"

#include <gtest/gtest.h>

namespace ff::test {
namespace {

using Faces = std::vector<Word>;

/// The total of a roll that shows just these faces.
Word totalOf(Roll roll, const Faces& faces) {
  EXPECT_EQ(Dice(0, faces).roll(roll), std::nullopt);
  EXPECT_EQ(roll.faces, faces);
  return roll.total;
}

std::string problemOf(Roll roll, const Faces& faces = {}) {
  return Dice(0, faces).roll(roll).value_or("(no problem)");
}

TEST(Dice, Sum) { EXPECT_EQ(totalOf({DiceRule::Sum, 3, 6}, {2, 6, 3}), 11); }

TEST(Dice, CountThoseAtLeastAThreshold) {
  EXPECT_EQ(totalOf({DiceRule::AtLeast, 5, 6, 4}, {3, 4, 6, 1, 5}), 3);
  EXPECT_EQ(totalOf({DiceRule::AtLeast, 2, 6, 7}, {6, 6}), 0);
}

TEST(Dice, CountThoseAtMostAThreshold) {
  EXPECT_EQ(totalOf({DiceRule::AtMost, 5, 6, 2}, {3, 2, 6, 1, 5}), 2);
  EXPECT_EQ(totalOf({DiceRule::AtMost, 2, 6, 0}, {1, 1}), 0);
}

TEST(Dice, KeepTheHighest) {
  EXPECT_EQ(totalOf({DiceRule::KeepHighest, 4, 6, 3}, {5, 1, 5, 2}), 12);
}

TEST(Dice, KeepTheLowest) { EXPECT_EQ(totalOf({DiceRule::KeepLowest, 4, 6, 2}, {5, 1, 5, 2}), 3); }

TEST(Dice, KeepAllOrNoneWhenAskedForTooManyOrTooFew) {
  for (const DiceRule rule : {DiceRule::KeepHighest, DiceRule::KeepLowest}) {
    EXPECT_EQ(totalOf({rule, 2, 6, 3}, {5, 2}), 7);
    EXPECT_EQ(totalOf({rule, 2, 6, 0}, {5, 2}), 0);
    EXPECT_EQ(totalOf({rule, 2, 6, -1}, {5, 2}), 0);
  }
}

TEST(Dice, ExplodeOnTheirTopFace) {
  EXPECT_EQ(totalOf({DiceRule::Exploding, 2, 6}, {6, 6, 1, 6, 5}), 24);
}

TEST(Dice, ExplodeTheSameWayInEveryRelease) {
  Roll roll{DiceRule::Exploding, 6, 3};
  ASSERT_EQ(Dice(7).roll(roll), std::nullopt);
  EXPECT_EQ(roll.faces, (Faces{1, 1, 3, 2, 3, 2, 3, 1, 3, 1}));
}

TEST(Dice, CannotExplodeWithOneSide) {
  EXPECT_EQ(problemOf({DiceRule::Exploding, 1, 1}),
            "an exploding die with one side would never stop");
}

TEST(Dice, GiveZeroAndDrawNothingWithoutDiceOrSides) {
  Dice dice(1);
  for (const DiceRule rule : {DiceRule::Sum, DiceRule::Exploding, DiceRule::AtLeast,
                              DiceRule::AtMost, DiceRule::KeepHighest, DiceRule::KeepLowest}) {
    for (Roll roll : {Roll{rule, 0, 6, 1}, Roll{rule, -1, 6, 1}, Roll{rule, 2, 0, 1}}) {
      roll.total = 9;
      EXPECT_EQ(dice.roll(roll), std::nullopt);
      EXPECT_EQ(roll.total, 0) << roll.notation();
    }
  }
  EXPECT_EQ(dice.generator(), Generator(1));
}

TEST(Dice, ReportASumThatOverflows) {
  EXPECT_EQ(problemOf({DiceRule::Sum, 2148, kMaxSides}, Faces(2148, kMaxSides)),
            "overflow: these dice come to 2148000000, which is too large");
}

TEST(Dice, GoOnWithTheGeneratorWhenTheScriptRunsOut) {
  Roll roll{DiceRule::Sum, 3, 6};
  ASSERT_EQ(Dice(42, Faces{1, 3}).roll(roll), std::nullopt);
  EXPECT_EQ(roll.faces, (Faces{1, 3, 5}));
}

TEST(Dice, RefuseAScriptedFaceThatTheDieLacks) {
  EXPECT_EQ(problemOf({DiceRule::Sum, 2, 6}, {1, 7}),
            "the face given for this die is 7, but it has 6 sides");
  EXPECT_EQ(problemOf({DiceRule::Sum, 1, 6}, {0}),
            "the face given for this die is 0, but it has 6 sides");
}

TEST(Dice, AreNamedAsAnAuthorWritesThem) {
  EXPECT_EQ((Roll{DiceRule::Sum, 3, 6}).notation(), "3d6");
  EXPECT_EQ((Roll{DiceRule::Exploding, 2, 6}).notation(), "2x6");
  EXPECT_EQ((Roll{DiceRule::AtLeast, 5, 6, 4}).notation(), "5d6p4");
  EXPECT_EQ((Roll{DiceRule::AtMost, 5, 6, 2}).notation(), "5d6q2");
  EXPECT_EQ((Roll{DiceRule::KeepHighest, 4, 6, 3}).notation(), "4d6kh3");
  EXPECT_EQ((Roll{DiceRule::KeepLowest, 4, 6, 1}).notation(), "4d6kl1");
}

}  // namespace
}  // namespace ff::test
