#include "compiler/analysis/solve/EvaluationOrder.h"

#include <numeric>

namespace ff::analysis {
namespace {

/// A counting sort, which keeps the order of nodes with the same key.
std::vector<NodeId> sortedBy(const std::vector<NodeId>& nodes, std::size_t keys, auto keyOf,
                             BudgetWatch& watch) {
  std::vector<std::uint32_t> starts(keys + 1);
  for (const NodeId node : nodes) ++starts[keyOf(node) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<NodeId> sorted(nodes.size());
  for (const NodeId node : nodes) {
    watch.spend(1);
    sorted[starts[keyOf(node)]++] = node;
  }
  return sorted;
}

/// Evaluates run after run. `edges` may be a constant, for which the inner loop is unrolled.
struct EvaluationPass {
  const ChanceBounds* chances;
  ChanceBounds* next;
  const std::uint32_t* target;
  const double* weight;

  void takeBest(std::uint32_t nodes, auto edges) {
    for (const ChanceBounds* end = next + nodes; next != end; target += edges) {
      ChanceBounds best = chances[*target];
      for (std::uint32_t edge = 1; edge < edges; ++edge) {
        const ChanceBounds chance = chances[target[edge]];
        best = {chance.low > best.low ? chance.low : best.low,
                chance.high > best.high ? chance.high : best.high};
      }
      *next++ = best;
    }
  }

  void takeMean(std::uint32_t nodes, auto edges) {
    for (const ChanceBounds* end = next + nodes; next != end; target += edges, weight += edges) {
      ChanceBounds mean;
      for (std::uint32_t edge = 0; edge < edges; ++edge) {
        const ChanceBounds chance = chances[target[edge]];
        mean = {mean.low + (weight[edge] * chance.low), mean.high + (weight[edge] * chance.high)};
      }
      *next++ = mean;
    }
  }
};

}  // namespace

EvaluationOrder::EvaluationOrder(const DecisionGraph& graph, const StrongComponents& components,
                                 Policy policy, BudgetWatch& watch)
    : places_(graph.size()) {
  // The length of the longest path to a leaf.
  std::vector<std::uint32_t> heights(graph.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    const NodeId node = components[index].front();
    watch.spend(1 + graph.targetsOf(node).size());
    for (const NodeId target : graph.targetsOf(node))
      heights[node] = std::max(heights[node], heights[target] + 1);
    depth_ = std::max(depth_, heights[node]);
  }

  std::vector<NodeId> decisions;
  for (NodeId node = 0; node < graph.size(); ++node)
    (graph.kindOf(node) == DecisionGraph::Kind::Leaf ? leaves_ : decisions).push_back(node);
  // With one edge, the best is also the mean, and needs no weight.
  const auto shapeOf = [&](NodeId node) {
    const auto edges = static_cast<std::uint32_t>(graph.targetsOf(node).size());
    return Run{1, edges, edges == 1 || (edges > 0 && takesBest(graph, node, policy))};
  };
  constexpr std::uint32_t kEdgesToldApart = 32;
  const auto keyOf = [&](NodeId node) {
    const Run shape = shapeOf(node);
    return (2 * std::min(shape.edges, kEdgesToldApart - 1)) + (shape.takesBest ? 1 : 0);
  };
  decisions = sortedBy(decisions, 2 * std::size_t{kEdgesToldApart}, keyOf, watch);
  const auto heightOf = [&](NodeId node) { return heights[node]; };
  decisions = sortedBy(decisions, depth_ + 1, heightOf, watch);

  std::uint32_t place = 0;
  for (const NodeId leaf : leaves_) places_[leaf] = place++;
  for (const NodeId node : decisions) {
    const Run shape = shapeOf(node);
    watch.spend(1 + shape.edges);
    places_[node] = place++;
    for (const NodeId target : graph.targetsOf(node)) targets_.push_back(places_[target]);
    if (!shape.takesBest) std::ranges::copy(graph.weightsOf(node), std::back_inserter(weights_));
    if (!runs_.empty() && runs_.back().edges == shape.edges &&
        runs_.back().takesBest == shape.takesBest) {
      ++runs_.back().nodes;
    } else {
      runs_.push_back(shape);
    }
  }
}

[[gnu::flatten]] void EvaluationOrder::run(std::vector<ChanceBounds>& chances) const {
  EvaluationPass pass{chances.data(), chances.data() + leaves_.size(), targets_.data(),
                      weights_.data()};
  for (const Run& run : runs_) {
    const auto evaluate = [&](auto edges) {
      run.takesBest ? pass.takeBest(run.nodes, edges) : pass.takeMean(run.nodes, edges);
    };
    switch (run.edges) {
      case 1: evaluate(std::integral_constant<std::uint32_t, 1>()); break;
      case 2: evaluate(std::integral_constant<std::uint32_t, 2>()); break;
      case 3: evaluate(std::integral_constant<std::uint32_t, 3>()); break;
      default: evaluate(run.edges);
    }
  }
}

}  // namespace ff::analysis
