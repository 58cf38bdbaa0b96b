#include "compiler/analysis/solve/Cycle.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "compiler/analysis/solve/SlowCycle.h"

namespace ff::test {
namespace {

using namespace analysis;
using Kind = DecisionGraph::Kind;
using Edges = std::vector<DecisionGraph::Edge>;

constexpr std::int64_t kAmpleEffort = 1'000'000'000;
constexpr double kTolerance = 1e-10;

/// A graph whose first two nodes are a loss and a win.
struct Game {
  static constexpr NodeId kLoss = 0;
  static constexpr NodeId kWin = 1;

  explicit Game(std::size_t size) : leaves(size) {
    while (graph.size() < size) graph.addLeaf();
    leaves[kWin] = {1, 1};
  }

  void connect(NodeId node, Kind kind, Edges edges) { graph.connect(node, kind, edges); }

  std::vector<ChanceBounds> solve(Policy policy, std::int64_t effort = kAmpleEffort,
                                  Horizons* horizons = nullptr) const {
    std::vector<ChanceBounds> chances = leaves;
    solveGraph(graph, StrongComponents(graph), policy, chances, effort, BudgetWatch::none(),
               horizons);
    return chances;
  }

  /// The plain way: the chances of winning within this many steps.
  std::vector<ChanceBounds> chancesWithin(std::size_t steps, Policy policy) const {
    std::vector<ChanceBounds> chances = leaves;
    for (std::vector<ChanceBounds> before; steps-- > 0 && before != chances;) {
      before = chances;
      for (NodeId node = 0; node < graph.size(); ++node) {
        if (graph.kindOf(node) != Kind::Leaf) chances[node] = chanceAt(graph, node, policy, before);
      }
    }
    return chances;
  }

  DecisionGraph graph;
  std::vector<ChanceBounds> leaves;
};

/// It has runs, end components and traps, and for odd seeds a leaf that is not known.
Game randomGame(std::uint32_t seed, NodeId size, std::uint32_t maxEdges) {
  constexpr NodeId kLeaves = 3;
  std::mt19937 random(seed);
  Game game(kLeaves + size);
  game.leaves[2] = {0.25, seed % 2 == 0 ? 0.25 : 0.75};
  for (NodeId node = kLeaves; node < game.graph.size(); ++node) {
    const bool isChoice = random() % 3 == 0;
    Edges edges(1 + (random() % maxEdges));
    for (auto& [target, weight] : edges) {
      target = kLeaves + (random() % size);
      weight = static_cast<double>(1 + (random() % 3));
    }
    if (random() % 4 == 0) {
      // A sure win would leave the dice nothing to decide.
      const auto leaf = static_cast<NodeId>(isChoice ? 2 * (random() % 2) : random() % kLeaves);
      edges.push_back({leaf, 0.5});
      if (!isChoice) edges.push_back({Game::kLoss, 0.5});
    }
    game.connect(node, isChoice ? Kind::Choice : Kind::Chance, edges);
  }
  return game;
}

/// Each cycle is solved by policy iteration, however quick it is.
std::vector<ChanceBounds> solveAsSlow(const Game& game, Policy policy, Horizons& horizons) {
  std::vector<ChanceBounds> chances = game.leaves;
  horizons.assign(chances.size(), 0);
  std::int64_t left = kAmpleEffort;
  Effort effort(left, BudgetWatch::none());
  const StrongComponents components(game.graph);
  for (std::size_t index = 0; index < components.size(); ++index) {
    if (components[index].size() > 1) {
      EXPECT_TRUE(
          solveSlowCycle(game.graph, components[index], policy, chances, effort, &horizons));
    } else {
      solveComponent(game.graph, components[index], policy, chances, left, BudgetWatch::none(),
                     &horizons);
    }
  }
  return chances;
}

void expectNear(const std::vector<ChanceBounds>& found, const std::vector<ChanceBounds>& truth) {
  for (NodeId node = 0; node < truth.size(); ++node) {
    ASSERT_NEAR(found[node].low, truth[node].low, kTolerance) << "node " << node;
    ASSERT_NEAR(found[node].high, truth[node].high, kTolerance) << "node " << node;
  }
}

void expectHorizonsToHold(const Game& game, Policy policy, const std::vector<ChanceBounds>& found,
                          const Horizons& horizons) {
  const auto longest = static_cast<std::size_t>(std::ranges::max(horizons));
  const std::vector<ChanceBounds> within = game.chancesWithin(longest, policy);
  for (NodeId node = 0; node < found.size(); ++node)
    ASSERT_NEAR(found[node].low, within[node].low, kTolerance) << "node " << node;
}

void expectEveryMethodToAgree(const Game& game) {
  for (const Policy policy : {Policy::Best, Policy::Random}) {
    const std::vector<ChanceBounds> truth = game.chancesWithin(1'000'000, policy);
    Horizons horizons;
    expectNear(game.solve(policy, kAmpleEffort, &horizons), truth);
    expectHorizonsToHold(game, policy, truth, horizons);
    expectNear(solveAsSlow(game, policy, horizons), truth);
    expectHorizonsToHold(game, policy, truth, horizons);
  }
}

TEST(Cycle, AgreesWithPlainIterationOnSmallGraphs) {
  for (std::uint32_t seed = 1; seed <= 150; ++seed) {
    SCOPED_TRACE(seed);
    expectEveryMethodToAgree(randomGame(seed, 2 + (seed % 20), 2 + (seed % 3)));
  }
}

/// These are too tangled for elimination alone.
TEST(Cycle, AgreesWithPlainIterationOnDenseGraphs) {
  for (std::uint32_t seed = 1; seed <= 2; ++seed) {
    SCOPED_TRACE(seed);
    expectEveryMethodToAgree(randomGame(seed, 600, 16));
  }
}

/// Node `4 * coins` chooses between a bet and a rest, which passes through two more nodes.
Game gamblerWhoCanRest(NodeId goal, double odds) {
  Game game((4 * goal) + 2);
  const auto nodeOf = [&](NodeId coins) {
    if (coins == 0) return Game::kLoss;
    return coins == goal ? Game::kWin : 4 * coins;
  };
  for (NodeId coins = 1; coins < goal; ++coins) {
    const NodeId table = nodeOf(coins);
    game.connect(table, Kind::Choice, {{table + 1, 1}, {table + 2, 1}});
    game.connect(table + 1, Kind::Chance,
                 {{nodeOf(coins + 1), odds}, {nodeOf(coins - 1), 1 - odds}});
    game.connect(table + 2, Kind::Chance, {{table, 1}, {table + 3, 1}});
    game.connect(table + 3, Kind::Choice, {{table, 1}, {table + 2, 1}});
  }
  return game;
}

/// The effort allows for a few passes over the chain, but not for one for each link.
TEST(Cycle, SolvesALongChainOfEndComponentsWithLinearEffort) {
  constexpr NodeId kGoal = 2'000;
  const std::vector<ChanceBounds> chances =
      gamblerWhoCanRest(kGoal, 0.5).solve(Policy::Best, std::int64_t{5'000} * kGoal);
  for (NodeId coins = 1; coins < kGoal; ++coins) {
    const ChanceBounds chance = chances[std::size_t{4} * coins];
    ASSERT_NEAR(chance.low, static_cast<double>(coins) / kGoal, kTolerance);
    ASSERT_NEAR(chance.high, chance.low, kTolerance);
  }
}

TEST(Cycle, SolvesAChainWhoseWeightsUnderflow) {
  constexpr double kOdds = 1 - 0x1p-20;
  const ChanceBounds chance = gamblerWhoCanRest(2'000, kOdds).solve(Policy::Best)[4];
  EXPECT_NEAR(chance.low, 1 - ((1 - kOdds) / kOdds), kTolerance);
  EXPECT_NEAR(chance.high, chance.low, kTolerance);
}

TEST(Cycle, GivesTrueBoundsWhereverItsEffortRunsOut) {
  const Game game = gamblerWhoCanRest(40, 0.5);
  bool hasMet = false;
  for (std::int64_t effort = 0; !hasMet; effort += 500) {
    const ChanceBounds chance = game.solve(Policy::Best, effort)[40];
    ASSERT_LE(chance.low, 0.25 + kTolerance);
    ASSERT_GE(chance.high, 0.25 - kTolerance);
    hasMet = chance.high - chance.low <= kTolerance;
    EXPECT_TRUE(effort > 0 || !hasMet);
  }
}

/// Giving up looks as good as trying, since one try adds less than a double can show.
TEST(Cycle, FindsAGainThatOnlyEndlessTriesShow) {
  for (const double rarity : {1e-16, 1e-20, 1e-40, 1e-300}) {
    SCOPED_TRACE(rarity);
    Game game(6);
    game.leaves[2] = {0.5, 0.5};
    game.connect(3, Kind::Choice, {{2, 1}, {4, 1}});
    game.connect(4, Kind::Chance, {{3, 1}, {5, 1}});
    game.connect(5, Kind::Chance, {{3, 1}, {Game::kWin, 3 * rarity}, {Game::kLoss, rarity}});
    Horizons horizons;
    const ChanceBounds chance = game.solve(Policy::Best, kAmpleEffort, &horizons)[3];
    EXPECT_NEAR(chance.low, 0.75, kTolerance);
    EXPECT_NEAR(chance.high, 0.75, kTolerance);
    EXPECT_GT(horizons[3], 1 / rarity);
  }
}

}  // namespace
}  // namespace ff::test
