#pragma once

#include <algorithm>
#include <bit>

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

/// What two true bounds on one chance say together.
inline ChanceBounds narrower(ChanceBounds a, ChanceBounds b) {
  const double high = std::min(a.high, b.high);
  return {std::min(std::max(a.low, b.low), high), high};
}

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

/// The same, but never rounded down, and never above every target's. So it keeps a gain that is too
/// small for a double to show, and a fixed point of it is a true upper bound. It is accurate if
/// `guess` is not far above the result.
inline ChanceBounds chanceRoundedUp(const DecisionGraph& graph, NodeId node, Policy policy,
                                    const std::vector<ChanceBounds>& chances, ChanceBounds guess) {
  if (takesBest(graph, node, policy)) return chanceAt(graph, node, policy, chances);
  // Differences from the guess are exact where they are small. Scaling keeps them from
  // underflowing.
  constexpr double kScale = 0x1p1000;
  ChanceBounds gain;
  ChanceBounds most;
  const double* weight = graph.weightsOf(node).data();
  for (const NodeId target : graph.targetsOf(node)) {
    const ChanceBounds chance = chances[target];
    gain = {gain.low + (*weight * kScale * (chance.low - guess.low)),
            gain.high + (*weight * kScale * (chance.high - guess.high))};
    most = {std::max(most.low, chance.low), std::max(most.high, chance.high)};
    ++weight;
  }
  const auto sumOf = [](double base, double scaled) {
    const double sum = base + (scaled / kScale);
    // The next double up. `std::nextafter` takes several times as long.
    const std::uint64_t isShort = (sum - base) * kScale < scaled ? 1 : 0;
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(sum) + isShort);
  };
  return {std::min(sumOf(guess.low, gain.low), most.low),
          std::min(sumOf(guess.high, gain.high), most.high)};
}

/// Raises each bound to the other's, if that is higher. Returns whether either has risen at all.
inline bool raise(ChanceBounds& chance, ChanceBounds other) {
  const ChanceBounds before = chance;
  chance = {std::max(chance.low, other.low), std::max(chance.high, other.high)};
  return chance != before;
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
