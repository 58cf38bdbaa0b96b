#include "compiler/analysis/solve/OddsByStat.h"

#include <numeric>
#include <utility>

namespace ff::analysis {
namespace {

constexpr GroupId kSetupGroup = 0;
constexpr double kNegligible = 1e-14;
constexpr std::size_t kMaxNodesVisited = 100'000'000;
constexpr std::chrono::milliseconds kGraceForTables{100};

/// A reader who plays as well as can be picks evenly among the best choices.
std::vector<double> weightsAt(const DecisionGraph& graph, NodeId node, Policy policy,
                              const std::vector<ChanceBounds>& chances) {
  if (!takesBest(graph, node, policy))
    return {graph.weightsOf(node).begin(), graph.weightsOf(node).end()};
  std::vector<double> weights;
  for (const NodeId target : graph.targetsOf(node))
    weights.push_back(chances[target].low >= chances[node].low * kTieRatio ? 1 : 0);
  const double total = std::max(std::reduce(weights.begin(), weights.end()), 1.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// By node: the share of games that leave the set-up there.
std::vector<double> sharesOfLeaves(const DecisionGraph& graph, Policy policy,
                                   const std::vector<ChanceBounds>& chances, BudgetWatch& watch) {
  const StrongComponents components = componentsOf(graph, watch);
  std::vector<double> shares(graph.size());
  shares.front() = 1;
  std::size_t visited = 0;
  for (std::size_t index = components.size(); index-- > 0;) {
    for (double moved = 1; std::exchange(moved, 0) > kNegligible && visited < kMaxNodesVisited;) {
      for (const NodeId node : components[index]) {
        if (graph.kindOf(node) == DecisionGraph::Kind::Leaf) continue;
        const double share = std::exchange(shares[node], 0);
        const NodeId* target = graph.targetsOf(node).data();
        for (const double weight : weightsAt(graph, node, policy, chances))
          shares[*target++] += share * weight;
        moved += share;
        ++visited;
        watch.spend(1);
      }
    }
  }
  return shares;
}

}  // namespace

std::vector<OddsByStat> oddsByStats(const Book& book, StateSpace& space, Policy policy,
                                    ValueFunction& values, const SearchBudget& budget) try {
  BudgetWatch watch(budget, kGraceForTables);
  const DecisionGraph& graph = space.graphOf(kSetupGroup).graph;
  const std::vector<ChanceBounds>& chances = values.within(kSetupGroup, watch);
  const std::vector<double> shares = sharesOfLeaves(graph, policy, chances, watch);

  std::map<Slot, std::map<Word, OddsByStat::Row>> rowsBySlot;
  for (NodeId node = 0; node < graph.size(); ++node) {
    watch.spend(1);
    const StateId state{kSetupGroup, node};
    if (shares[node] == 0 || space.controlOf(state).role != ControlState::Role::Leaving) continue;
    const std::span slots = space.unpack(state);
    for (const auto& [range, cap] : space.siteOf(state).fields) {
      const Word value = slots[range.begin];
      OddsByStat::Row& row =
          rowsBySlot[range.begin].try_emplace(value, value, value == cap).first->second;
      row.share += shares[node];
      row.chance = {row.chance.low + (shares[node] * chances[node].low),
                    row.chance.high + (shares[node] * chances[node].high)};
    }
  }

  std::vector<OddsByStat> result;
  for (const format::Variable* variable : *book.data().variables()) {
    const auto& rows = rowsBySlot[variable->slot()];
    if (variable->role() != format::Role::Stat || book.type(variable->type()).parts()->size() > 0 ||
        rows.size() < 2)
      continue;
    result.push_back({variable});
    for (auto [value, row] : rows) {
      row.chance = {row.chance.low / row.share, row.chance.high / row.share};
      result.back().rows.push_back(row);
    }
  }
  return result;
} catch (const BudgetSpent&) {
  return {};
}

}  // namespace ff::analysis
