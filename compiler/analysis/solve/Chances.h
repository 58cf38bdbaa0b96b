#pragma once

#include <algorithm>

#include "compiler/analysis/explore/Graph.h"

namespace ff::analysis {

enum class Policy : std::uint8_t { Best, Random };

/// The chance of meeting the goal lies between these. They differ where something is not known.
struct Bounds {
  double low = 0;
  double high = 0;

  bool operator==(const Bounds&) const = default;
};

inline constexpr Bounds kUnknownChance{0, 1};

/// A choice whose chance is at least this part of the best one's is as good, rounding aside.
inline constexpr double kAsGood = 1 - 1e-12;

inline bool takesBest(const Graph& graph, NodeId node, Policy policy) {
  return policy == Policy::Best && graph.kindOf(node) == Graph::Kind::Choice;
}

/// A decision's chance, from those of its targets.
inline Bounds chanceAt(const Graph& graph, NodeId node, Policy policy,
                       const std::vector<Bounds>& chances) {
  Bounds result;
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

inline bool hasRisen(Bounds before, Bounds after) {
  return hasRisen(before.low, after.low) || hasRisen(before.high, after.high);
}

}  // namespace ff::analysis
