#include "vm/Generator.h"

#include <gtest/gtest.h>

namespace ff::test {
namespace {

using Faces = std::vector<Word>;

Faces roll(Generator& generator, Word count, Word sides) {
  Faces faces;
  generator.roll(count, sides, [&](Word face) { faces.push_back(face); });
  return faces;
}

TEST(Generator, IsSeededBySplitMix64) {
  const Generator::Words reference = {6457827717110365317U, 3203168211198807973U,
                                      9817491932198370423U, 4593380528125082431U};
  EXPECT_EQ(Generator(1234567).words(), reference);
}

TEST(Generator, IsXoshiro256PlusPlus) {
  const std::array<std::uint64_t, 10> reference = {41943041U,
                                                   58720359U,
                                                   3588806011781223U,
                                                   3591011842654386U,
                                                   9228616714210784205U,
                                                   9973669472204895162U,
                                                   14011001112246962877U,
                                                   12406186145184390807U,
                                                   15849039046786891736U,
                                                   10450023813501588000U};
  Generator generator(Generator::Words{1, 2, 3, 4});
  for (const std::uint64_t word : reference) EXPECT_EQ(generator.next(), word);
}

/// Every recorded game and shared seed depends on these faces. They may never change.
TEST(Generator, RollsTheSameDiceInEveryRelease) {
  const std::vector<std::pair<std::uint64_t, std::vector<Faces>>> games = {
      {0, {{2}, {3, 2}, {3, 1, 6, 1, 1, 3, 3}, {1}, {857248, 399016, 893342}, {1815716339}}},
      {1, {{5}, {5, 3}, {1, 4, 4, 5, 3, 6, 2}, {12}, {986875, 78642, 406819}, {1124029156}}},
      {42, {{5}, {2, 6}, {6, 6, 3, 5, 2, 2, 5}, {12}, {125353, 442063, 742172}, {1299490563}}},
      {UINT64_MAX,
       {{3}, {6, 3}, {6, 3, 1, 2, 4, 6, 4}, {9}, {883846, 597019, 674481}, {1045036758}}},
  };
  for (const auto& [seed, expected] : games) {
    Generator generator(seed);
    const std::vector<Faces> rolled = {
        roll(generator, 1, 6),  roll(generator, 2, 6),         roll(generator, 7, 6),
        roll(generator, 1, 20), roll(generator, 3, 1'000'000), roll(generator, 1, INT32_MAX)};
    EXPECT_EQ(rolled, expected) << "seed " << seed;
  }
}

TEST(Generator, CutsThreeDiceFromEachWord) {
  for (const auto& [dice, words] : {std::pair{0, 0}, {1, 1}, {3, 1}, {4, 2}, {7, 3}}) {
    Generator rolling(1);
    roll(rolling, dice, 6);
    Generator counting(1);
    for (int i = 0; i < words; ++i) counting.next();
    EXPECT_EQ(rolling.words(), counting.words()) << dice << " dice";
  }
}

TEST(Generator, SkipsAWordOnlyIfItWouldFavourAFace) {
  const Generator beforeZero(Generator::Words{0, 1, 2, 0});
  Generator afterZero = beforeZero;
  ASSERT_EQ(afterZero.next(), 0);

  // 8 divides 2^64, so every word is fair. 6 does not, and 0 is one of the words left over.
  Generator d8 = beforeZero;
  roll(d8, 1, 8);
  EXPECT_EQ(d8.words(), afterZero.words());
  Generator d6 = beforeZero;
  EXPECT_EQ(roll(d6, 1, 6), roll(afterZero, 1, 6));
  EXPECT_EQ(d6.words(), afterZero.words());
}

}  // namespace
}  // namespace ff::test
