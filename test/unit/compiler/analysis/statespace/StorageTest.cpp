#include <gtest/gtest.h>

#include <map>
#include <random>

#include "compiler/analysis/statespace/Arrivals.h"
#include "compiler/analysis/statespace/DecisionGraph.h"
#include "compiler/analysis/statespace/KeyTable.h"

namespace ff::analysis {
namespace {

TEST(Arrivals, SharingDoesNotShow) {
  constexpr std::uint32_t kEntries = 30;
  std::mt19937 random(1);
  ArrivalStore store;
  std::vector<Arrivals> groups(40, store.none());
  std::vector<std::vector<std::uint32_t>> expected(groups.size());
  for (int step = 0; step < 1'500; ++step) {
    const std::size_t group = random() % groups.size();
    // Mostly in the usual order, so that lists are shared, and part late.
    const std::uint32_t entry = random() % 8 > 0 ? expected[group].size() : random() % kEntries;
    const auto found = std::ranges::find(expected[group], entry);
    if (found != expected[group].end()) {
      ASSERT_EQ(groups[group].indexOf(entry), found - expected[group].begin());
      continue;
    }
    ASSERT_EQ(groups[group].indexOf(entry), std::nullopt);
    store.add(groups[group], entry);
    expected[group].push_back(entry);
  }
  for (std::size_t group = 0; group < groups.size(); ++group)
    EXPECT_TRUE(std::ranges::equal(groups[group].entries(), expected[group]));
}

TEST(Arrivals, GroupsThatAreEnteredAlikeTakeNoMoreMemory) {
  ArrivalStore store;
  const auto enter = [&](std::uint32_t first) {
    Arrivals arrivals = store.none();
    for (std::uint32_t entry = 0; entry < 100; ++entry) store.add(arrivals, (first + entry) % 100);
    return arrivals.id();
  };
  const std::array ids = {enter(0), enter(7)};
  const std::size_t bytes = store.bytes();
  EXPECT_EQ(enter(7), ids[1]);
  EXPECT_EQ(enter(0), ids[0]);
  EXPECT_EQ(store.bytes(), bytes);
}

TEST(KeyTable, NumbersKeysAsTheyAreFirstSeen) {
  std::mt19937 random(1);
  KeyTable table;
  std::map<std::string, std::uint32_t> ids;
  for (int step = 0; step < 5'000; ++step) {
    const std::string key = std::string(random() % 3, '\0') + std::to_string(random() % 1'000);
    ASSERT_EQ(table.find(key).has_value(), ids.contains(key));
    ASSERT_EQ(table.intern(key), ids.try_emplace(key, ids.size()).first->second);
  }
  for (const auto& [key, id] : ids) EXPECT_EQ(table[id], key);
}

TEST(DecisionGraph, NodesShareTheirWeightsButNotTheirKinds) {
  using enum DecisionGraph::Kind;
  DecisionGraph graph;
  graph.addLeaf();
  graph.addLeaf();
  for (NodeId node = 2; node < 1'000; ++node) {
    std::vector<DecisionGraph::Edge> edges = {{1, 1.0 + (node % 3)}, {0, 1}};
    graph.connect(graph.addLeaf(), node % 2 == 0 ? Chance : Choice, edges);
  }
  for (NodeId node = 2; node < graph.size(); ++node) {
    ASSERT_EQ(graph.kindOf(node), node % 2 == 0 ? Chance : Choice);
    ASSERT_EQ(graph.weightsOf(node).front(), 1 / (2.0 + (node % 3)));
  }
  EXPECT_LT(graph.storedWeights(), 50);
}

}  // namespace
}  // namespace ff::analysis
