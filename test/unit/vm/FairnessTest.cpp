#include <cmath>
#include <map>

#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

constexpr int kTrialsPerOutcome = 200;

/// Pearson's chi-square test, at a level that a fair draw fails about once in a million seeds.
template <typename Draw>
bool isEven(int outcomes, Draw draw) {
  std::map<Words, int> counts;
  for (int trial = 0; trial < outcomes * kTrialsPerOutcome; ++trial) ++counts[draw()];
  if (std::ssize(counts) != outcomes) return false;

  double chiSquare = 0;
  for (const auto& [outcome, count] : counts) {
    chiSquare += std::pow(count - kTrialsPerOutcome, 2) / kTrialsPerOutcome;
  }
  // Wilson and Hilferty: this cube root is close to normal.
  const double variance = 2.0 / (9 * (outcomes - 1));
  return std::cbrt(chiSquare / (outcomes - 1)) < 1 - variance + 4.75 * std::sqrt(variance);
}

Words facesOf(Dice& dice, Word count, Word sides) {
  Roll roll{.count = count, .sides = sides};
  dice.roll(roll);
  return roll.faces;
}

TEST(Fairness, TheTestItselfCatchesALoadedDie) {
  Dice dice(1);
  EXPECT_FALSE(isEven(6, [&] { return Words{facesOf(dice, 1, 8).front() % 6}; }));
}

TEST(Fairness, EveryFaceIsAsLikely) {
  Dice dice(1);
  for (const Word sides : {2, 3, 6, 7, 20, 100}) {
    EXPECT_TRUE(isEven(sides, [&] { return facesOf(dice, 1, sides); })) << "d" << sides;
  }
}

TEST(Fairness, DiceInOneRollAreIndependent) {
  Dice dice(1);
  EXPECT_TRUE(isEven(6 * 6, [&] { return facesOf(dice, 2, 6); }));
  EXPECT_TRUE(isEven(6 * 6 * 6, [&] { return facesOf(dice, 3, 6); }));
  EXPECT_TRUE(isEven(3 * 3 * 3 * 3 * 3, [&] { return facesOf(dice, 5, 3); }));
}

TEST(Fairness, NeighbouringSeedsAreUnrelated) {
  std::uint64_t seed = 0;
  EXPECT_TRUE(isEven(6 * 6, [&] {
    Dice first(seed++);
    Dice second(seed++);
    return Words{facesOf(first, 1, 6).front(), facesOf(second, 1, 6).front()};
  }));
}

/// Drawing a list empty picks from 4, then 3, then 2 elements, so each order is one outcome.
TEST(Fairness, EveryShuffleIsAsLikely) {
  Assembler code;
  for (const Word length : {4, 3, 2}) code.emit(Opcode::Pick, length, code.constant(length));
  code.emitEnd();
  const Book book = code.load();

  std::uint64_t seed = 0;
  EXPECT_TRUE(isEven(4 * 3 * 2, [&] {
    Machine game(book, {.seed = seed++});
    game.runTextFree();
    return game.state().slots;
  }));
}

}  // namespace
}  // namespace ff::test
