#include "compiler/analysis/solve/Solve.h"

#include <cmath>
#include <random>

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/playtest/Playtest.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

constexpr std::uint32_t kSections = 4;

/// Half of all games start as `--from` or `--set` would make them.
Opening openingFor(const Book& book, std::mt19937& random) {
  Opening opening;
  if (random() % 2 == 0) return opening;
  opening.section = static_cast<Word>(random() % (kSections + 1));
  for (const format::Variable* variable : *book.data().variables()) {
    const std::string name = variable->name()->str();
    if (random() % 2 == 0) continue;
    if (name == "word") opening.settings.push_back({variable->slot(), "x1"});
    if (name == "a" || name == "count_up" || name == "back")
      opening.settings.push_back({variable->slot(), static_cast<Word>(random() % (kSections + 1))});
  }
  return opening;
}

void expectOverlap(ChanceBounds found, EveryGame::Chance truth) {
  EXPECT_LE(found.low, found.high + kPrecision);
  EXPECT_LE(found.low, truth.high + kPrecision);
  EXPECT_GE(found.high, truth.low - kPrecision);
}

void expectPartsToAgree(const Solution& solution, Policy policy) {
  for (const OddsByStat& odds : solution.byStats) {
    double mean = 0;
    for (const OddsByStat::Row& row : odds.rows) mean += row.share * row.chance.low;
    if (policy == Policy::Random) {
      EXPECT_NEAR(mean, solution.chance.low, kPrecision);
    }
  }
  if (policy == Policy::Random || solution.chance.low == 0) return;
  ASSERT_FALSE(solution.route.empty());
  EXPECT_EQ(std::ranges::count(solution.endings, solution.route.back().visit.section), 1);
}

/// `section` is the one that `--goal` names, or 0. Gives whether the chances were judged exactly.
bool expectTrueChances(const AnalysisInput& input, const EveryGame& games, Word section,
                       std::uint32_t seed, bool asksForText) {
  bool isExact = true;
  const Goal goal = section == 0 ? Goal(input.book) : Goal({section});
  const auto isGoal = [&](Outcome outcome, Word where) {
    return (outcome == Outcome::Win || (outcome == Outcome::End && goal.takesEnd())) &&
           (section == 0 || where == section);
  };
  for (const Policy policy : {Policy::Best, Policy::Random}) {
    SCOPED_TRACE(testing::Message() << "goal " << section << ", best " << (policy == Policy::Best));
    const EveryGame::Chance truth = games.chanceOf(isGoal, policy == Policy::Best);
    const Solution solution = solve(input, goal, {policy, kAmpleBudget});
    expectOverlap(solution.chance, truth);
    expectOverlap(solve(input, goal, {policy, tinyBudget(seed)}).chance, truth);
    if (!games.isWhole() ||
        (solution.uncertainty == Solution::Uncertainty::TypedText && asksForText)) {
      isExact = false;
      continue;
    }
    isExact &= truth.high - truth.low <= kPrecision;
    EXPECT_EQ(solution.uncertainty, Solution::Uncertainty::None);
    EXPECT_NEAR(solution.chance.low, solution.chance.high, kPrecision);
    expectPartsToAgree(solution, policy);
  }
  return isExact;
}

void expectPlaytestToAgree(const AnalysisInput& input) {
  constexpr double kRuns = 1'000;
  constexpr double kStandardErrors = 5;
  const Goal goal(input.book);
  const ChanceBounds chance = solve(input, goal, {Policy::Random, kAmpleBudget}).chance;
  const playtest::Options options{.runs = static_cast<std::uint64_t>(kRuns),
                                  .maxAnswers = 100,
                                  .stepLimit = EveryGame::kStepLimit,
                                  .opening = input.opening};
  const playtest::Outcomes outcomes =
      playtest::play(input.book, options, [](auto /*runs*/) { return true; }).outcomes();
  const auto margin = [&](double share) {
    return kStandardErrors * (1 + std::sqrt(kRuns * share * (1 - share)));
  };
  const playtest::Count won = goal.takesEnd() ? outcomes.end : outcomes.win;
  EXPECT_LE(won, (kRuns * chance.high) + margin(chance.high));
  EXPECT_GE(won + outcomes.unfinished, (kRuns * chance.low) - margin(chance.low));
}

/// The books are dealt out to several tests, which can run side by side.
class SolveShare : public testing::TestWithParam<std::uint32_t> {};
constexpr std::uint32_t kShares = 4;
INSTANTIATE_TEST_SUITE_P(Solve, SolveShare, testing::Range(0U, kShares));

TEST_P(SolveShare, AgreesWithPlayingEveryGameAndWithThePlaytest) {
  judgeEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    if ((seed / 2) % kShares != GetParam()) return true;
    std::mt19937 random(~seed);
    const Book book = compilation.playable();
    const AnalysisInput input{book, openingFor(book, random),
                              StoryGraph(compilation.book()).storedSections()};
    const EveryGame games(book, input.opening, kMaxNaiveStates);
    bool isExact = true;
    for (const Word goal : {Word{0}, static_cast<Word>(1 + (random() % kSections))})
      isExact &= expectTrueChances(input, games, goal, seed, mayHoldTypedText(compilation));
    expectPlaytestToAgree(input);
    return isExact;
  });
}

/// Large enough that every stage polls its budget, which the random books are not.
TEST(Solve, GivesTrueBoundsWhereverItIsInterrupted) {
  std::string source = "~ var coins = 50\n~ var steps = 0\n== s0\n";
  for (int section = 1; section <= 300; ++section) {
    const std::string name = "s" + std::to_string(section);
    source.append("~ steps = (steps + 1d2) % 2\n* On -> ").append(name);
    source.append("\n== ").append(name).append("\n");
  }
  source += R"(~ if coins == 0
    ~ lose
~ if coins + steps >= 200
    ~ win
~ steps = 0
* Bet
    ~ coins += 2 * 1d2 - 3
    -> s300
)";
  const Book book =
      Compilation("book.ff", {.read = [&](const auto&...) { return source; }}).playable();
  for (int polls = 0;; ++polls) {
    int left = polls;
    SearchBudget budget{100'000, kAmpleBudget.bytes, [&](std::size_t) { return --left >= 0; }};
    const Solution solution = solve({book}, Goal(book), {Policy::Best, budget});
    expectOverlap(solution.chance, {0.25, 0.25});
    if (solution.uncertainty == Solution::Uncertainty::None) {
      EXPECT_GT(polls, 1);
      break;
    }
    ASSERT_EQ(solution.uncertainty, Solution::Uncertainty::Interrupted);
  }
}

/// Random books seldom have large groups, which share a successor cache and an evaluation order.
/// Here the flags make many, and move between the context and the kernels.
TEST(Solve, AgreesWithPlayingEveryGameWhereGroupsAreLarge) {
  const std::string source = R"(~ var air = 1d12
~ var rope = 1d2 - 1
~ var lamp = 1d2 - 1
~ var oil = 1d2 - 1
== shaft
~ air += 1d2
* 1 Climb -> ledge
* 2 Dive -> sump
== ledge
~ if rope == 1 and air > 6
    ~ rope = 0
    ~ lamp = 1
~ air -= 1d2
* 3 Rest -> cave
* 2 Dive -> sump
== sump
~ air -= 1d3
~ if air < 3
    -> cave
-> gallery
== gallery
~ if oil == 1
    ~ air += 2
-> cave
== cave
~ if air + 3 * rope + 2 * lamp + oil > 1d16
    ~ win
BACK
~ lose
)";
  for (const std::string way : {"", "~ if air > 2 and air < 6\n    -> shaft"}) {
    std::string text = source;
    text.replace(text.find("BACK"), 4, way);
    const Book book =
        Compilation("book.ff", {.read = [&](const auto&...) { return text; }}).playable();
    const EveryGame games(book, {}, 100 * kMaxNaiveStates);
    ASSERT_TRUE(games.isWhole());
    const auto isWon = [](Outcome outcome, Word /*section*/) { return outcome == Outcome::Win; };
    for (const Policy policy : {Policy::Best, Policy::Random}) {
      const Solution solution = solve({book}, Goal(book), {policy, kAmpleBudget});
      EXPECT_EQ(solution.uncertainty, Solution::Uncertainty::None);
      expectOverlap(solution.chance, games.chanceOf(isWon, policy == Policy::Best));
    }
  }
}

}  // namespace
}  // namespace ff::test
