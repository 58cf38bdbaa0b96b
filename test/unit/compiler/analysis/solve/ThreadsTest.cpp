#include "compiler/analysis/solve/Solve.h"
#include "compiler/analysis/solve/ValueFunction.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

using namespace analysis;

/// Large enough for threads. Its three ways have a kernel each, and only one offers the last
/// choice.
Book bookOfThreeWays(const std::string& end) {
  std::string source = R"(~ var life = 1d40
~ var luck = 1d6
~ var rope = 1d3
~ var oil = 1d2
== fork
* 1 Left -> left
* 2 Ahead -> ahead
* 3 Right -> right
== left
~ while life > 2 and 1d6 > luck
    ~ life -= 1d2
-> gate
== ahead
~ life -= 1d3
* 4 Rest
    ~ luck = max(1, luck - 1)
* [if life == 17 and luck == 2] 5 Pray
    ~ luck = 6
-> gate
== right
~ life = min(40, life + rope - 1d4)
-> gate
== gate
~ if life < 1 or 1d8 == 1
    ~ lose
~ if life + 3 * luck + rope * oil > 40 + 1d20
    ~ win
)" + end + "\n";
  return playableBook(source);
}

struct Findings {
  std::size_t states = 0;
  std::size_t bytes = 0;
  ChanceBounds chance;
  std::vector<bool> offers;
  /// For the largest component.
  std::size_t bytesToFlatten = 0;

  bool operator==(const Findings&) const = default;
};

Findings findingsOf(const Book& book, SearchBudget budget, unsigned threads) {
  int started = 0;
  budget.threads = {threads, [&](std::function<void()> work) {
                      ++started;
                      return std::async(std::launch::async, std::move(work));
                    }};
  const AnalysisInput input{book};
  // With probes, the kernels know where their offers stand.
  Probes probes{[](Address /*address*/) { return std::nullopt; },
                [](Slot /*slot*/) { return false; }};
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, budget, &probes);
  exploration->explorer().run();
  const ValueFunction values(*exploration, Goal(book), Policy::Best, budget, [](double) {});
  EXPECT_EQ(started > 0, threads > 1);
  StateSpace& space = exploration->space();
  Findings findings{space.states(), space.bytes(), values.at({})};
  for (Address address = 0; address < book.code().size(); ++address)
    findings.offers.push_back(space.runner().wasOffered(address));
  const StrongComponents components = componentsOf(space);
  for (std::size_t index = 0; index < components.size(); ++index) {
    findings.bytesToFlatten =
        std::max(findings.bytesToFlatten, bytesToFlatten(space, components[index]));
  }
  return findings;
}

TEST(SolverThreads, ChangeNothingThatIsFound) {
  for (const std::string end : {"~ lose", "-> fork"}) {
    const Book book = bookOfThreeWays(end);
    const Findings whole = findingsOf(book, {1'000'000, kAmpleBudget.bytes}, 1);
    EXPECT_NEAR(whole.chance.low, whole.chance.high, kPrecision);
    EXPECT_EQ(std::ranges::count(whole.offers, true), 5);
    for (const SearchBudget& budget : {SearchBudget{1'000'000, kAmpleBudget.bytes},
                                       SearchBudget{whole.states * 9 / 10, kAmpleBudget.bytes},
                                       SearchBudget{1'000'000, whole.bytes * 9 / 10}}) {
      const Findings alone = findingsOf(book, budget, 1);
      EXPECT_EQ(findingsOf(book, budget, 3), alone);
      EXPECT_LE(alone.chance.low, whole.chance.high + kPrecision);
      EXPECT_GE(alone.chance.high, whole.chance.low - kPrecision);
    }
  }
}

/// Its pit is entered in 96 contexts, so its cycle takes far more memory as one graph than as
/// groups.
Book bookOfPit(int stride) {
  std::string source = R"(~ var life = 40
~ var coins = 1d96
== hall
* Fight -> pit
* Leave
    ~ if life + coins > 20 + 1d120
        ~ win
    ~ lose
== pit
~ let foe = 70
~ while foe > 0
    ~ if 1d20 > 2
        ~ foe -= 1
    ~ else
        ~ life -= 1
    ~ if life == 0
        ~ lose
-> till
== till
~ coins = (coins + )" + std::to_string(stride - 1) +
                       R"() % 96 + 1
~ life = min(40, life + 3)
-> hall
)";
  return playableBook(source);
}

TEST(SolverThreads, SweepACycleThatIsTooLargeToFlatten) {
  const Book book = bookOfPit(31);
  const Findings flattened = findingsOf(book, {1'000'000, kAmpleBudget.bytes}, 1);
  const SearchBudget tight{1'000'000, 2 * flattened.bytes};
  ASSERT_GT(flattened.bytesToFlatten, std::max(tight.bytes, 16 * kMebibyte));
  const Findings swept = findingsOf(book, tight, 1);
  EXPECT_NEAR(swept.chance.low, flattened.chance.low, kPrecision);
  EXPECT_NEAR(swept.chance.high, flattened.chance.low, kPrecision);
  EXPECT_EQ(findingsOf(book, tight, 3), swept);
}

/// The coins keep their remainder by 8, so the states fall into as many parts.
TEST(SolverThreads, SolveTheUnconnectedPartsOfACycleApart) {
  const Book book = bookOfPit(40);
  const SearchBudget budget{1'000'000, kAmpleBudget.bytes};
  const AnalysisInput input{book};
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, budget);
  exploration->explorer().run();
  StateSpace& space = exploration->space();
  std::vector<GroupId> groups(space.groups().size() - 1);
  std::iota(groups.begin(), groups.end(), 1);
  ComponentParts parts(space, groups);
  parts.split(budget, BudgetWatch::none());
  ASSERT_EQ(parts.parts().size(), 8);

  SearchBudget shared = budget;
  shared.threads = {3, [](std::function<void()> work) {
                      return std::async(std::launch::async, std::move(work));
                    }};
  ComponentParts onThreads(space, groups);
  onThreads.split(shared, BudgetWatch::none());
  EXPECT_TRUE(std::ranges::equal(onThreads.parts(), parts.parts(), {},
                                 &ComponentParts::Part::arrivals, &ComponentParts::Part::arrivals));

  // The whole game as one graph.
  const FlatGraph flat =
      flattenStart(space, SIZE_MAX, [](ArrivalId /*state*/) { return true; }, BudgetWatch::none());
  std::vector<ChanceBounds> chances(flat.graph.size());
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    const StateId state = flat.states[node];
    const KernelSite& site = space.siteOf(state);
    if (site.kind == KernelSite::Kind::Finish &&
        static_cast<Outcome>(site.operands[0]) == Outcome::Win)
      chances[node] = {1, 1};
  }
  std::int64_t effort = 1'000'000'000;
  solveGraph(flat.graph, StrongComponents(flat.graph), Policy::Best, chances, effort,
             BudgetWatch::none());
  const Findings apart = findingsOf(book, budget, 3);
  EXPECT_NEAR(apart.chance.low, chances.front().low, kPrecision);
  EXPECT_NEAR(apart.chance.high, chances.front().low, kPrecision);
}

/// Its forks share a kernel, and some lead to the same kernels: to two places or twice to one, and
/// with the key in the context or read from it.
TEST(SolverThreads, ShareExitsOnlyAmongRegionsThatLeaveAlike) {
  std::string source = "~ var life = 1d30\n~ var luck = 1d20\n~ var key = false\n";
  const std::vector<std::pair<const char*, const char*>> forks = {
      {"fork1", "fork2"}, {"fork3", "fork3"}, {"fork3", "fork4"}, {"chest", "fork5"},
      {"fork5", "trap"},  {"door", "fork6"},  {"trap", "door"}};
  for (std::size_t index = 0; index < forks.size(); ++index) {
    source += fmt::format("== fork{}\n~ life = max(1, life - 1)\n~ if life + 1d2 > luck\n", index);
    source += fmt::format("    -> {}\n-> {}\n", forks[index].first, forks[index].second);
  }
  const Book book = playableBook(source + R"(== chest
~ key = life > 2 * luck
-> fork5
== trap
~ life = max(1, life - luck)
-> door
== door
~ if (key and life > 15) or life + luck > 30 + 1d4
    ~ win
~ lose
)");
  const auto isWin = [](Outcome outcome, Word /*section*/) { return outcome == Outcome::Win; };
  const auto truth = EveryGame(book, {}, 100'000).chanceOf(isWin, true);
  ASSERT_NEAR(truth.low, truth.high, kPrecision);
  const SearchBudget budget{1'000'000, kAmpleBudget.bytes};
  const Findings alone = findingsOf(book, budget, 1);
  EXPECT_NEAR(alone.chance.low, truth.low, kPrecision);
  EXPECT_NEAR(alone.chance.high, truth.low, kPrecision);
  EXPECT_EQ(findingsOf(book, budget, 3), alone);
}

/// Its rolls have so many edges that the first batches fill up.
TEST(SolverThreads, LeaveToTheTasksWhatABatchHasNoRoomFor) {
  const Book book = playableBook(R"(~ var luck = 1d400
== start
~ luck = (luck + 1d300) % 400
-> last
== last
~ if luck < 100
    ~ win
~ lose
)");
  const SearchBudget budget{1'000'000, kAmpleBudget.bytes};
  const Findings alone = findingsOf(book, budget, 1);
  EXPECT_NEAR(alone.chance.low, 0.25, kPrecision);
  EXPECT_NEAR(alone.chance.high, 0.25, kPrecision);
  EXPECT_EQ(findingsOf(book, budget, 3), alone);
}

/// A search that pauses at every state leaves nothing to expand ahead of its tasks.
TEST(SolverThreads, FindWhatTheTasksFindOneByOne) {
  const Book book = bookOfThreeWays("-> fork");
  const SearchBudget budget{1'000'000, kAmpleBudget.bytes};
  const AnalysisInput input{book};
  const std::unique_ptr<Exploration> exploration = Exploration::begin(input, budget);
  while (exploration->explorer().run(exploration->space().states() + 1) ==
         Explorer::Status::Paused) {
  }
  const ValueFunction values(*exploration, Goal(book), Policy::Best, budget, [](double) {});
  const Findings findings = findingsOf(book, budget, 2);
  EXPECT_EQ(findings.states, exploration->space().states());
  EXPECT_NEAR(findings.chance.low, values.at({}).low, kPrecision);
}

}  // namespace
}  // namespace ff::test
