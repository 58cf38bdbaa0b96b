#include "compiler/analysis/solve/EvaluationOrder.h"

namespace ff::analysis {

EvaluationOrder::EvaluationOrder(const DecisionGraph& graph, const StrongComponents& components,
                                 BudgetWatch& watch) {
  struct SortKey {
    /// The length of the longest path to a leaf.
    std::uint32_t length;
    DecisionGraph::Kind kind;
    std::uint32_t edges;
    NodeId node;

    auto operator<=>(const SortKey&) const = default;
  };
  std::vector<SortKey> keys;
  std::vector<std::uint32_t> lengths(graph.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    const NodeId node = components[index].front();
    const std::span targets = graph.targetsOf(node);
    watch.spend(1 + targets.size());
    for (const NodeId target : targets)
      lengths[node] = std::max(lengths[node], lengths[target] + 1);
    if (graph.kindOf(node) == DecisionGraph::Kind::Leaf) {
      leaves_.push_back(node);
    } else {
      keys.push_back(
          {lengths[node], graph.kindOf(node), static_cast<std::uint32_t>(targets.size()), node});
    }
  }
  std::ranges::sort(keys, [&](const SortKey& a, const SortKey& b) {
    watch.spend(1);
    return a < b;
  });
  for (const SortKey& key : keys) {
    watch.spend(1 + key.edges);
    decisions_.push_back(key.node);
    copies_.addCopy(graph, key.node);
  }
}

void EvaluationOrder::run(Policy policy, std::vector<ChanceBounds>& chances) const {
  for (NodeId copy = 0; copy < decisions_.size(); ++copy)
    chances[decisions_[copy]] = chanceAt(copies_, copy, policy, chances);
}

}  // namespace ff::analysis
