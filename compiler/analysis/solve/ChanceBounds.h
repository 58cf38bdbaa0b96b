#pragma once

#include <algorithm>

#include "compiler/analysis/statespace/DecisionGraph.h"

namespace ff::analysis {

enum class Policy : std::uint8_t { Best, Random };

/// The chance of meeting the goal lies between these. They differ where something is not known.
struct ChanceBounds {
  double low = 0;
  double high = 0;

  bool operator==(const ChanceBounds&) const = default;
};

inline constexpr ChanceBounds kUnknownChance{0, 1};

/// A choice whose chance is at least this fraction of the best one's counts as tied with it.
inline constexpr double kTieRatio = 1 - 1e-12;

inline bool takesBest(const DecisionGraph& graph, NodeId node, Policy policy) {
  return policy == Policy::Best && graph.kindOf(node) == DecisionGraph::Kind::Choice;
}

/// The Bellman update: a node's chance, from those of its targets.
inline ChanceBounds chanceAt(const DecisionGraph& graph, NodeId node, Policy policy,
                             const std::vector<ChanceBounds>& chances) {
  ChanceBounds result;
  if (takesBest(graph, node, policy)) {
    for (const NodeId target : graph.targetsOf(node)) {
      result = {std::max(result.low, chances[target].low),
                std::max(result.high, chances[target].high)};
    }
    return result;
  }
  const double* weight = graph.weightsOf(node).data();
  for (const NodeId target : graph.targetsOf(node)) {
    result = {result.low + (*weight * chances[target].low),
              result.high + (*weight * chances[target].high)};
    ++weight;
  }
  return result;
}

/// Whether a chance has risen by more than rounding would make it.
inline bool hasRisen(double before, double after) {
  constexpr double kRounding = 1e-15;
  return after > before * (1 + kRounding);
}

inline bool hasRisen(ChanceBounds before, ChanceBounds after) {
  return hasRisen(before.low, after.low) || hasRisen(before.high, after.high);
}

}  // namespace ff::analysis
