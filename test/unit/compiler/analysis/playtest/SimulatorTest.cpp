#include <fmt/format.h>
#include <gtest/gtest.h>

#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/playtest/optimiser/Optimiser.h"
#include "compiler/analysis/playtest/simulator/Simulator.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using playtest::Count;
using playtest::RandomReader;
using playtest::Simulator;
using playtest::StopReason;

constexpr std::int64_t kAmpleSteps = 30'000;
constexpr playtest::InliningLimits kShareAll{0, 0};

/// What some games have left behind.
struct GameTotals {
  explicit GameTotals(const Book& book)
      : visitCounter(book.data().sections()->size()), tally(book) {}

  VisitCounter visitCounter;
  playtest::Tally tally;
};

playtest::TranslatedCode translate(const Book& book, const Opening& opening,
                                   playtest::InliningLimits limits) {
  const playtest::InliningPlan plan = playtest::planInlining(book, limits);
  return playtest::TranslatedCode(playtest::optimise(book, opening, plan, kAmpleBudget).value());
}

/// Plays each game twice: on a machine, and as a playtest does.
class DifferentialTester {
 public:
  DifferentialTester(const Compilation& compilation, playtest::Options options,
                     playtest::InliningLimits limits = {}, std::size_t lanes = 16)
      : book_(compilation.playable()),
        options_(std::move(options)),
        code_(translate(book_, options_.opening, limits)),
        plain_(book_),
        quick_(book_),
        simulator_(book_, code_, options_, lanes) {}

  /// Each of these counts games.
  Count simulated = 0;
  Count givenUpForNoFault = 0;

  void play(Count games, std::int64_t stepLimit) {
    for (Count run = 0; run < games || !simulator_.isEmpty();) {
      while (run < games && !simulator_.isFull()) simulator_.start(run++, stepLimit);
      for (const Simulator::Result& game : simulator_.sweep()) check(game, stepLimit);
    }
    expectSameTotals();
  }

  /// Starts so many games, and gives up those that one sweep does not finish.
  void interrupt(Count games) {
    for (Count run = 0; run < games; ++run) simulator_.start(run, kAmpleSteps);
    for (const Simulator::Result& game : simulator_.sweep()) check(game, kAmpleSteps);
    for (const Simulator::Result& game : simulator_.giveUpAll()) check(game, kAmpleSteps);
    expectSameTotals();
  }

 private:
  void check(const Simulator::Result& game, std::int64_t stepLimit) {
    SCOPED_TRACE(fmt::format("run {}, with {} steps", game.run, stepLimit));
    const Simulator::Result expected = playOnMachine(game.run, stepLimit, plain_);
    if (game.reason == StopReason::GaveUp) {
      playOnMachine(game.run, stepLimit, quick_);
      givenUpForNoFault += expected.reason == StopReason::GaveUp ? 0 : 1;
      return;
    }
    ++simulated;
    ASSERT_EQ(game.reason, expected.reason);
    EXPECT_EQ(game.outcome, expected.outcome);
    EXPECT_EQ(game.section, expected.section);
    EXPECT_EQ(game.sectionsEntered, expected.sectionsEntered);
    EXPECT_EQ(game.answers, expected.answers);
  }

  /// A game that fails counts as given up.
  Simulator::Result playOnMachine(Count run, std::int64_t stepLimit, GameTotals& totals) const {
    RandomReader reader(options_.seed, run);
    totals.visitCounter.startGame();
    Machine game(book_, {reader.gameSeed(), {}, stepLimit, options_.opening, &totals.visitCounter});
    for (Count answers = 0; game.runTextFree() != Signal::Failed; ++answers) {
      const State& state = game.state();
      const bool isOver = state.signal == Signal::Finished;
      if (isOver || answers == options_.maxAnswers) {
        return {run,
                isOver ? StopReason::Finished : StopReason::Unfinished,
                state.outcome,
                state.section,
                totals.visitCounter.sectionsEntered(),
                answers};
      }
      reader.answer(game, [&](const MenuEntry& entry) { totals.tally.notePick(entry); });
    }
    return {run};
  }

  void expectSameTotals() {
    simulator_.moveCountsTo(quick_.tally);
    EXPECT_TRUE(quick_.tally.choicesTaken == plain_.tally.choicesTaken);
    EXPECT_EQ(quick_.tally.actionsTaken, plain_.tally.actionsTaken);
    for (std::size_t section = 0; section < book_.data().sections()->size(); ++section) {
      EXPECT_EQ(quick_.visitCounter.gamesThatEntered(section) +
                    quick_.tally.sections[section + 1].entered,
                plain_.visitCounter.gamesThatEntered(section));
    }
  }

  Book book_;
  playtest::Options options_;
  playtest::TranslatedCode code_;
  GameTotals plain_;
  GameTotals quick_;
  Simulator simulator_;
};

DifferentialTester twinsOf(std::string source, playtest::InliningLimits limits = {},
                           playtest::Options options = {}) {
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  if (compilation.hasErrors()) throw std::invalid_argument("this does not compile:\n" + source);
  return {compilation, std::move(options), limits, 300};
}

Book bookOf(const std::string& source) {
  return Compilation("book.ff", {.read = [&](const auto&...) { return source; }}).playable();
}

/// The names of the optimised instructions.
std::string operationsOf(const std::string& source) {
  std::string names;
  const Book book = bookOf(source);
  playtest::optimise(book, {}, {}, kAmpleBudget)
      .value()
      .forEachInstruction([&](const playtest::Instruction& instruction) {
        names += fmt::format("{} ", infoOf(instruction.operation).name());
      });
  return names;
}

bool canBeOptimised(const Compilation& compilation) {
  return compilation.playable().data().slot_count() <= playtest::kMaxOptimisedSlots;
}

std::string timesOver(int count, std::string_view line) {
  std::string lines;
  while (count-- > 0) lines += line;
  return lines;
}

TEST(Simulator, PlaysEveryGameThatDoesNotFailAsTheMachineDoes) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    if (!canBeOptimised(compilation)) return false;
    const auto from = static_cast<Word>(seed % 3 == 0 ? 1 + seed % 4 : 0);
    const playtest::Options options{.seed = seed, .maxAnswers = 1 + seed % 30, .opening = {from}};
    Count simulated = 0;
    for (const playtest::InliningLimits limits : {playtest::InliningLimits(), kShareAll}) {
      DifferentialTester tester(compilation, options, limits, 1 + seed % 40);
      tester.play(40, kAmpleSteps);
      // The simulator's limit is for a whole game, and the machine's for each answer.
      if (std::exchange(tester.givenUpForNoFault, 0) > 0) tester.play(40, 30 * kAmpleSteps);
      EXPECT_EQ(tester.givenUpForNoFault, 0);
      simulated += tester.simulated;
    }
    return simulated > 0;
  });
}

TEST(Simulator, NeverGoesPastTheStepLimit) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    if (!canBeOptimised(compilation)) return false;
    DifferentialTester tester(compilation, {.seed = seed, .maxAnswers = 10},
                              seed % 2 == 0 ? kShareAll : playtest::InliningLimits());
    for (std::int64_t steps = 1; steps <= 2'000; steps += 1 + steps / 50) tester.play(2, steps);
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
  for (std::int64_t steps = 1; steps <= 1'500; ++steps) tester.play(1, steps);
  EXPECT_GT(tester.simulated, 0);
}

TEST(Simulator, CountsTheStepsBetweenAChoiceAndItsSection) {
  DifferentialTester tester =
      twinsOf("== 1\n* Go on\n" + timesOver(20, "    Prose.\n\n") + "    -> 2\n== 2\n~ win\n");
  for (std::int64_t steps = 1; steps <= 40; ++steps) tester.play(1, steps);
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
  tester.play(300, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated, 300);
}

constexpr std::string_view kMarketTown = R"(~ use classic
~ override const PACK_SIZE = 3
~ override const FIGHT_ON = true
~ item rope [price 2], sword [price 5] [attack 1], charm [price 3] [luck 1]
~ item tonic [price 2] [heals 4] [in_fight], dog [companion] [skill 6] [stamina 6]
~ var ogre = Foe("Ogre", 8, 14)
~ var name = ""
~ setup
    ~ gold = 2d6
    ~ provisions = 1
    ~ name = ask("Name?", "Ann")
~ when here == cells and name == "Bo"
    ~ gold += 1
== square
* Shop
    ~ shop(sells: [rope, sword, charm, tonic], buys: [rope, sword])
    -> square
* [once] Whistle
    ~ give(dog)
    -> square
* Brawl
    ~ fight_together([Foe("Rat", 5, 4), Foe("Thug", 7, 6)], escape: square, defeat: cells)
    ~ gold += ask_number("Take how much?", 0, 3)
    -> square
* [needs has(rope)] Climb -> tower
== cells
~ confiscate(gold_too: true)
~ name += "!"
~ if test_skill()
    ~ give_back()
~ lose_random_item()
-> square
== tower
~ fight_in_turn([Foe("Bat", 4, 2), Foe("Owl", 5, 3)])
~ fight_foe(ogre, escape: square, escape_after: 2)
~ win
)";

TEST(Simulator, PlaysShopsPacksAndCrowdsInlinedOrShared) {
  for (const playtest::InliningLimits limits : {playtest::InliningLimits(), kShareAll}) {
    DifferentialTester tester = twinsOf(std::string(kMarketTown), limits, {.maxAnswers = 100});
    tester.play(400, kDefaultStepLimit);
    EXPECT_EQ(tester.simulated, 400);
  }
}

TEST(Simulator, KeepsAMenuApartFromOneThatItsConditionShows) {
  DifferentialTester tester = twinsOf(R"(~ def asks() -> bool
    * Yes
        ~ return true
    * [if 1d2 == 1] No
        ~ return false
== 1
* Leave
    ~ lose
* [if asks()] Stay
    ~ win
)");
  tester.play(100, kAmpleSteps);
  EXPECT_EQ(tester.simulated, 100);
}

TEST(Simulator, TakesBackTheVisitsOfGamesThatItGivesUp) {
  DifferentialTester tester = twinsOf("== 1\n-> 2\n== 2\n* Back -> 1\n* On -> 3\n== 3\n~ win\n");
  tester.interrupt(100);
  EXPECT_GT(tester.simulated, 0);
  EXPECT_GT(tester.givenUpForNoFault, 0);
}

TEST(Simulator, StartsWithTheSettingsOfItsOpening) {
  std::string source = R"(~ var word = ""
~ var n = 0
== 1
~ if word == "a{n}"
    ~ win
~ lose
)";
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  const Book book = compilation.playable();
  const auto slotOf = [&](int index) { return book.data().variables()->Get(index)->slot(); };
  for (const Word number : {6, 7}) {
    const Opening opening{.settings = {{slotOf(0), "a7"}, {slotOf(1), number}}};
    DifferentialTester tester(compilation, {.opening = opening});
    tester.play(3, kAmpleSteps);
    EXPECT_EQ(tester.simulated, 3);
  }
}

TEST(Simulator, DoesNotMissTheOverflowOfANumberThatNothingReads) {
  for (const std::string_view change : {"n += 1000", "n += 1000000", "n = 3 * n + 1"}) {
    DifferentialTester tester =
        twinsOf(fmt::format("~ var n = 0\n== 1\n~ for i in 1..2200000\n    ~ {}\n~ win\n", change));
    tester.play(1, kDefaultStepLimit);
    EXPECT_EQ(tester.simulated + tester.givenUpForNoFault, 0) << change;
  }
}

TEST(Optimiser, LeavesNothingOfProseOrOfALoopOverATable) {
  std::string source = R"(~ const PRICES = [1, 2, 3, 4]
~ var n = 0
~ def coins(number: int) -> text
    ~ return "{number} {"coin" if number == 1 else "coins"}"
== 1
~ for price in PRICES
    It costs {coins(price)}.
    ~ n += price
~ if 1d20 < n
    ~ win
~ lose
)";
  EXPECT_EQ(operationsOf(source),
            "Charge Move Goto Enter Charge Add Add Add Add RollOne IfLess Finish Finish ");
}

TEST(Optimiser, MarksOnlyTheOffersThatAGameMayLack) {
  EXPECT_EQ(operationsOf("~ var n = 1d6\n== 1\n* Stay\n    ~ lose\n* [if n > 3] Go\n    ~ win\n"),
            "Charge RollOne Goto Enter MarkLess TakeMarked Finish Finish ");
}

TEST(Optimiser, DoesNotClampANumberAtWhoseMinimumTheGameEnds) {
  const std::string source = R"(~ stat life [min 0] = 9
~ when life == 0
    ~ lose
== 1
~ life -= 1d6
~ if 1d3 == 1
    ~ win
-> 1
)";
  EXPECT_EQ(operationsOf(source).find("Max"), std::string::npos);
  DifferentialTester tester = twinsOf(source);
  tester.play(200, kAmpleSteps);
  EXPECT_EQ(tester.simulated, 200);
}

TEST(Simulator, PlaysMenusOnBothSidesOfTheLongestThatItCanMark) {
  constexpr std::array kConditions = {"[if n > 2]", "[needs n != 4]",         "",
                                      "[once]",     "[if n < 2 or 1d2 == 1]", "[if leaves()]"};
  std::string source = R"(~ var n = 0
~ action rest "Rest"
    ~ n += 1
~ action spend "Spend" [if n > 3]
    ~ n -= 2
~ def leaves() -> bool
    ~ if 1d9 == 1
        -> 1
    ~ return n != 5
== 1
~ n = 1d6
* Stop
    ~ win
)";
  for (std::size_t choice = 0; choice <= playtest::kMaxMarkedOffers; ++choice) {
    source += fmt::format("* {} Door {} -> 1\n", kConditions[choice % kConditions.size()], choice);
    DifferentialTester tester = twinsOf(source, {}, {.maxAnswers = 30});
    tester.play(200, kDefaultStepLimit);
    EXPECT_EQ(tester.simulated, 200) << choice;
  }
}

TEST(Simulator, GivesUpWhereAMenuHasOnlyActionsEnabled) {
  DifferentialTester tester = twinsOf(R"(~ var n = 1d2
~ action rest "Rest"
    ~ win
== 1
* [needs n == 1] Go
    ~ lose
)");
  tester.play(100, kAmpleSteps);
  EXPECT_GT(tester.simulated, 0);
  EXPECT_LT(tester.simulated, 100);
  EXPECT_EQ(tester.givenUpForNoFault, 0);
}

TEST(Simulator, TakesOneSideOfAnIfThatChangesItsOwnCondition) {
  DifferentialTester tester = twinsOf(R"(~ var n = 1d4
== 1
~ if n < 3
    ~ n += 2
~ else
    ~ n -= 2
~ if n + 1d2 > 4
    ~ win
~ lose
)");
  tester.play(100, kAmpleSteps);
  EXPECT_EQ(tester.simulated, 100);
}

TEST(Simulator, CountsTheVisitsOfSectionsThatShareTheirRoomInARow) {
  constexpr int kWays = 200;
  std::string source = "== start\n";
  std::string ways;
  for (int way = 0; way < kWays; ++way) {
    source += fmt::format("* Way {0} -> way{0}\n", way);
    ways += fmt::format("== way{0}\n* Stay -> way{0}\n* Go -> goal\n", way);
  }
  source += ways + "== goal\n~ if 6 / (1d3 - 1) > 3\n    ~ win\n~ lose\n";
  EXPECT_LT(translate(bookOf(source), {}, {}).zeroedLength, playtest::Game::FirstVisitMark + 2);

  DifferentialTester tester = twinsOf(source);
  tester.play(600, kAmpleSteps);
  EXPECT_GT(tester.simulated, 0);
  EXPECT_LT(tester.simulated, 600);
}

TEST(Simulator, SeesWhatALaterSectionDoesToAVariable) {
  DifferentialTester tester = twinsOf(R"(~ var row = [0, 0, 0]
~ var is_open = false
== 1
~ if is_open
    ~ win
* Look -> 2
== 2
~ if row[1d3] == 7
    ~ is_open = true
* Back -> 1
* On -> 3
== 3
~ row[1d3] = 7
-> 1
)");
  tester.play(50, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated, 50);
}

TEST(Simulator, PlaysLongStretches) {
  DifferentialTester tester =
      twinsOf("~ var n = 0\n== 1\n" + timesOver(3'000, "~ n += 1d6\n") +
              "-> 2\n== 2\n~ n -= 1\n~ if n > 1d9\n    -> 2\n~ if n % 2 == 0\n"
              "    ~ win\n~ lose\n");
  tester.play(10, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated, 10);
}

TEST(Simulator, GivesUpOnAMenuThatItHasNoRoomFor) {
  DifferentialTester tester = twinsOf("== 1\n* [for i in 1..1000] Door {i}\n    ~ win\n");
  tester.play(1, kAmpleSteps);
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
  tester.play(1, kDefaultStepLimit);
  EXPECT_EQ(tester.simulated + tester.givenUpForNoFault, 0);
}

}  // namespace
}  // namespace ff::test
