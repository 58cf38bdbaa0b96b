#include "compiler/analysis/solve/Solve.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

/// A fight whose every round begins with these lines, which set `lead`.
Book fightWith(const std::string& round) {
  std::string source = R"(~ var skill = 1d2
~ var life = 8
~ var foe = 8
== pit
~ while life > 0 and foe > 0
)" + round + R"(
    ~ if lead > 0
        ~ foe -= 1
    ~ elif lead < 0
        ~ life -= 1
~ if life > 0
    ~ win
~ lose
)";
  return Compilation("book.ff", {.read = [&](const auto&...) { return source; }}).playable();
}

TEST(RollBlock, ARoundIsWorkedOutOnceForEachSkill) {
  const Book book = fightWith("    ~ let lead = 2d6 + skill - 2d6");
  const AnalysisInput input{book};
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, kAmpleBudget);
  ASSERT_EQ(exploration->explorer().run(), Explorer::Status::Complete);
  // Each of 128 states has 121 combinations, and 3 outcomes.
  EXPECT_LT(exploration->space().transitions(), (2 * 121) + (128 * 4));
}

TEST(RollBlock, GivesTheChancesOfPlayingEveryGame) {
  for (const std::string round : {
           "    ~ let lead = 1d4 + skill - 1d4",
           "    ~ let lead = 1d3 + life - foe - 1d3",
           "    ~ let lead = 1d4 - (skill - 1)d4 - 1",
           "    ~ let lead = (1d2)d3 - 3",
           "    ~ let lead = 6 / (1d6 + 1d2 + life - 3) - 1d2 + 1",
           R"ff(    ~ let lead = 1d3 - 1d3
    ~ if lead == 2
        ~ skill = 3 - skill
    ~ lead += skill - 1)ff",
       }) {
    SCOPED_TRACE(round);
    const Book book = fightWith(round);
    const EveryGame games(book, {}, 100 * kMaxNaiveStates);
    ASSERT_TRUE(games.isWhole());
    const auto isWon = [](Outcome outcome, Word /*section*/) { return outcome == Outcome::Win; };
    const Solution solution = solve({book}, Goal(book), {Policy::Best, kAmpleBudget});
    EXPECT_NEAR(solution.chance.low, games.chanceOf(isWon, true).low, kPrecision);
    EXPECT_NEAR(solution.chance.high, solution.chance.low, kPrecision);
  }
}

}  // namespace
}  // namespace ff::test
