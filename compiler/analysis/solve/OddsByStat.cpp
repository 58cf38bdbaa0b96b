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

}  // namespace

std::vector<double> sharesOfLeaves(const DecisionGraph& graph, Policy policy,
                                   const std::vector<ChanceBounds>& chances, BudgetWatch& watch) {
  const StrongComponents components = componentsOf(graph, watch);
  std::vector<double> shares(graph.size());
  shares.front() = 1;
  std::size_t visited = 0;
  for (std::size_t index = components.size(); index-- > 0;) {
    const auto leadsOut = [&](NodeId node) {
      return std::ranges::any_of(graph.targetsOf(node),
                                 [&](NodeId next) { return components.indexOf(next) != index; });
    };
    if (std::ranges::none_of(components[index], leadsOut)) continue;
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

bool hasTable(const Book& book, const format::Variable& variable) {
  return variable.role() == format::Role::Stat && book.type(variable.type()).parts()->size() == 0;
}

void StatTables::add(const StateFields& fields, std::span<const Word> slots, double share,
                     ChanceBounds chance) {
  for (const auto& [range, cap] : fields) {
    const Word value = slots[range.begin];
    OddsByStat::Row& row =
        rowsBySlot_[range.begin].try_emplace(value, value, value == cap).first->second;
    row.share += share;
    row.chance = {row.chance.low + (share * chance.low), row.chance.high + (share * chance.high)};
  }
}

std::vector<OddsByStat> StatTables::build(const Book& book) const {
  std::vector<OddsByStat> tables;
  for (const format::Variable* variable : *book.data().variables()) {
    const auto rows = rowsBySlot_.find(variable->slot());
    if (!hasTable(book, *variable) || rows == rowsBySlot_.end() || rows->second.size() < 2)
      continue;
    tables.push_back({variable});
    for (auto [value, row] : rows->second) {
      row.chance = {row.chance.low / row.share, row.chance.high / row.share};
      tables.back().rows.push_back(row);
    }
  }
  return tables;
}

std::vector<OddsByStat> oddsByStats(const Book& book, StateSpace& space, Policy policy,
                                    ValueFunction& values, const SearchBudget& budget) try {
  BudgetWatch watch(budget, kGraceForTables);
  const DecisionGraph& graph = space.graphOf(kSetupGroup).graph;
  const std::vector<ChanceBounds>& chances = values.within(kSetupGroup, watch);
  const std::vector<double> shares = sharesOfLeaves(graph, policy, chances, watch);

  StatTables tables;
  for (NodeId node = 0; node < graph.size(); ++node) {
    watch.spend(1);
    const StateId state{kSetupGroup, node};
    if (shares[node] == 0 || space.controlOf(state).role != ControlState::Role::Leaving) continue;
    tables.add(space.siteOf(state).fields, space.unpack(state), shares[node], chances[node]);
  }
  return tables.build(book);
} catch (const BudgetSpent&) {
  return {};
}

}  // namespace ff::analysis
