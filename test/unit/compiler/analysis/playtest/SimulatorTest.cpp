#include <fmt/format.h>
#include <gtest/gtest.h>

#include "compiler/analysis/playtest/simulator/Simulator.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using playtest::Count;
using playtest::RandomReader;
using playtest::Simulator;

constexpr std::int64_t kAmpleSteps = 30'000;

/// What some games have left behind.
struct GameTotals {
  explicit GameTotals(const Book& book)
      : visitCounter(book.data().sections()->size()), tally(book) {}

  VisitCounter visitCounter;
  playtest::Tally tally;
};

/// Plays each game twice: on a machine, and as a playtest does.
class DifferentialTester {
 public:
  DifferentialTester(const Compilation& compilation, playtest::Options options)
      : book_(compilation.playable()),
        options_(std::move(options)),
        translation_(book_),
        plain_(book_),
        quick_(book_),
        simulator_(book_, translation_, options_, quick_.visitCounter, isStopping_) {}

  /// Each of these counts games.
  Count simulated = 0;
  Count givenUpForNoFault = 0;

  void play(Count run, std::int64_t stepLimit) {
    SCOPED_TRACE(fmt::format("run {}, with {} steps", run, stepLimit));
    const RandomReader reader(options_.seed, run);
    const auto expected = playOnMachine(reader, stepLimit, plain_);
    const auto game = simulator_.play(reader, stepLimit);
    if (game) {
      ++simulated;
      ASSERT_TRUE(expected) << "the machine fails";
      EXPECT_EQ(game->outcome, expected->outcome);
      EXPECT_EQ(game->section, expected->section);
      EXPECT_EQ(game->answers, expected->answers);
    } else if (playOnMachine(reader, stepLimit, quick_)) {
      ++givenUpForNoFault;
    }
    expectSameTraces();
  }

 private:
  /// Nothing if it fails.
  std::optional<Simulator::Game> playOnMachine(RandomReader reader, std::int64_t stepLimit,
                                               GameTotals& traces) const {
    traces.visitCounter.startGame();
    Machine game(book_, {reader.gameSeed(), {}, stepLimit, options_.opening, &traces.visitCounter});
    for (Count answers = 0; game.runTextFree() != Signal::Failed; ++answers) {
      const State& state = game.state();
      if (state.signal == Signal::Finished) return {{state.outcome, state.section, answers}};
      if (answers == options_.maxAnswers) return {{std::nullopt, state.section, answers}};
      reader.answer(game, [&](const MenuEntry& entry) { traces.tally.notePick(entry); });
    }
    return std::nullopt;
  }

  void expectSameTraces() {
    simulator_.addPicksTo(quick_.tally);
    EXPECT_TRUE(quick_.tally.choicesTaken == plain_.tally.choicesTaken);
    EXPECT_EQ(quick_.tally.actionsTaken, plain_.tally.actionsTaken);
    EXPECT_EQ(quick_.visitCounter.sectionsEntered(), plain_.visitCounter.sectionsEntered());
    for (std::size_t section = 0; section < book_.data().sections()->size(); ++section) {
      EXPECT_EQ(quick_.visitCounter.gamesThatEntered(section),
                plain_.visitCounter.gamesThatEntered(section));
    }
  }

  Book book_;
  playtest::Options options_;
  playtest::TranslatedCode translation_;
  std::atomic<bool> isStopping_ = false;
  GameTotals plain_;
  GameTotals quick_;
  Simulator simulator_;
};

DifferentialTester twinsOf(std::string source) {
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  if (compilation.hasErrors()) throw std::invalid_argument("this does not compile:\n" + source);
  return {compilation, {}};
}

std::string timesOver(int count, std::string_view line) {
  std::string lines;
  while (count-- > 0) lines += line;
  return lines;
}

TEST(Simulator, PlaysEveryGameThatDoesNotFailAsTheMachineDoes) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    const auto from = static_cast<Word>(seed % 3 == 0 ? 1 + seed % 4 : 0);
    DifferentialTester tester(compilation,
                              {.seed = seed, .maxAnswers = 1 + seed % 30, .opening = {from}});
    for (Count run = 0; run < 40; ++run) tester.play(run, kAmpleSteps);
    EXPECT_EQ(tester.givenUpForNoFault, 0);
    return tester.simulated > 0;
  });
}

TEST(Simulator, NeverGoesPastTheStepLimit) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    DifferentialTester tester(compilation, {.seed = seed, .maxAnswers = 10});
    for (std::int64_t steps = 1; steps <= 200; ++steps) tester.play(steps % 2, steps);
    return tester.simulated > 0;
  });
}

TEST(Simulator, CountsTheStepsOfWhatItLeavesOut) {
  DifferentialTester tester = twinsOf(R"(~ var row: list(int, 200) = []
~ def tell(copy: list(int, 200), is_loud: bool)
    ~ if is_loud
        One.

        Two.

        Three.
== 1
* Go on
    Four.

    Five.
    -> 2
== 2
~ for i in 1..3
    ~ tell(row, 1d2 == 1)
~ win
)");
  for (std::int64_t steps = 1; steps <= 800; ++steps) tester.play(0, steps);
  EXPECT_GT(tester.simulated, 0);
}

TEST(Simulator, CountsTheStepsBetweenAChoiceAndItsSection) {
  DifferentialTester tester =
      twinsOf("== 1\n* Go on\n" + timesOver(20, "    Prose.\n\n") + "    -> 2\n== 2\n~ win\n");
  for (std::int64_t steps = 1; steps <= 40; ++steps) tester.play(0, steps);
  EXPECT_GT(tester.simulated, 0);
}

TEST(Simulator, PlaysByTheStandardLibrarysRules) {
  DifferentialTester tester = twinsOf(R"(~ use classic
~ setup
    ~ provisions = 3
== 1
~ fight("Orc", 8, 7, escape: 2, escape_after: 1)
* [once] Again -> 1
* [needs LUCK > 7] On -> 2
* Rest -> 2
== 2
~ if test_luck()
    ~ win
-> 1
)");
  for (Count run = 0; run < 300; ++run) tester.play(run, kAmpleSteps);
  EXPECT_EQ(tester.simulated, 300);
}

TEST(Simulator, PlaysLongStretchesInSmallPortions) {
  DifferentialTester tester =
      twinsOf("~ var n = 0\n== 1\n" + timesOver(3'000, "~ n += 1d6\n") +
              "-> 2\n== 2\n~ n -= 1\n~ if n > 1d9\n    -> 2\n~ if n % 2 == 0\n"
              "    ~ win\n~ lose\n");
  for (Count run = 0; run < 10; ++run) tester.play(run, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated, 10);
}

TEST(Simulator, GivesUpOnAMenuThatItHasNoRoomFor) {
  DifferentialTester tester = twinsOf("== 1\n* [for i in 1..1000] Door {i}\n    ~ win\n");
  tester.play(0, kAmpleSteps);
  EXPECT_EQ(tester.givenUpForNoFault, 1);
}

TEST(Simulator, GivesUpWhereTextsThatNothingReadsFillThePool) {
  std::string source = "~ var long = \"x\"\n";
  std::string stores;
  for (int index = 0; index < 70; ++index) {
    source += fmt::format("~ var kept{} = \"\"\n", index);
    stores += fmt::format("~ long += \"y\"\n~ kept{} = long\n", index);
  }
  DifferentialTester tester =
      twinsOf(source + "== 1\n~ for i in 1..19\n    ~ long += long\n" + stores + "~ win\n");
  tester.play(0, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated + tester.givenUpForNoFault, 0);
}

}  // namespace
}  // namespace ff::test
