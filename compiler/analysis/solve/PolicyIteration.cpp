#include "compiler/analysis/solve/PolicyIteration.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ff::analysis {
namespace {

constexpr int kMaxSweepsToImprove = 8;
constexpr std::size_t kEffortPerEdge = 3;

// These are shares of a chance.
/// More than the rounding error of a solved chain.
constexpr long double kRoundingError = 4 * std::numeric_limits<long double>::epsilon();
/// A pick changes only for one that is clearly better, or rounding could change it for ever.
constexpr long double kClearGain = 2000 * kRoundingError;
constexpr long double kNegligibleGain = 1e-11L;
/// Beyond this, the search for hidden gains may itself be misled by rounding.
constexpr long double kLargestTrustedGain = 1e-4L;

constexpr auto kNoReward = [](NodeId /*node*/, NodeId /*pick*/) { return 0.0L; };

}  // namespace

std::vector<ChainState> chainOf(const DecisionGraph& graph, const std::vector<NodeId>& picks,
                                const std::vector<long double>& values) {
  std::vector<ChainState> chain(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node) {
    ChainState& state = chain[node];
    const auto add = [&](NodeId target, double weight) {
      if (graph.targetsOf(target).empty() || target == node) {
        state.exitWeight += weight;
        state.reward += weight * values[target];
      } else {
        state.transitions.push_back({target, weight});
      }
    };
    if (picks[node] == node || graph.kindOf(node) == DecisionGraph::Kind::Choice) {
      add(picks[node], 1);
      continue;
    }
    const double* weight = graph.weightsOf(node).data();
    for (const NodeId target : graph.targetsOf(node)) add(target, *weight++);
  }
  return chain;
}

PolicyIteration::PolicyIteration(const DecisionGraph& graph, Values chances, Effort& effort)
    : graph_(graph), effort_(effort), solver_(effort), highest_(std::ranges::max(chances)) {
  best_.values = std::move(chances);
  for (NodeId node = 0; node < graph.size(); ++node)
    best_.picks.push_back(graph.targetsOf(node).empty() ? node : graph.targetsOf(node).front());
}

PolicyIteration::Values PolicyIteration::run() {
  // Chances that are next to nothing could take an iteration each, but none is left at 0.
  const auto slackOf = [&](NodeId /*node*/, NodeId /*pick*/, long double value) {
    return value > 0 ? std::max(kClearGain * value, kRoundingError * highest_) : 0;
  };
  improve(best_, kNoReward, slackOf);
  while (true) {
    evaluate(best_, kNoReward);
    optimize(best_, kNoReward, slackOf);
    const ValuedPolicy hopeful = findHiddenGains();
    const long double gain =
        std::ranges::max(hopeful.values) +
        (highest_ * best_.residual * std::max(best_.mostSteps, hopeful.mostSteps));
    if (gain <= kNegligibleGain * highest_) return best_.values;
    if (adoptWhereBetter(hopeful)) continue;

    Values bounds = best_.values;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (graph_.targetsOf(node).empty()) continue;
      bounds[node] = gain > kLargestTrustedGain * highest_
                         ? highest_
                         : std::min(bounds[node] + gain, highest_);
    }
    return bounds;
  }
}

/// A pick that looks no better may gain too little to see, and yet be worth repeating 10^18 times.
/// This finds the most that a reader could gain if every other pick were better by a rounding
/// error.
PolicyIteration::ValuedPolicy PolicyIteration::findHiddenGains() {
  const long double error = kRoundingError * highest_;
  const Values& chances = best_.values;
  // The error is added twice, so that the search may stop one error short of the best.
  const auto gainOf = [&](NodeId node, NodeId pick) {
    return pick == best_.picks[node] ? 0 : chances[pick] - chances[best_.picks[node]] + (2 * error);
  };
  const auto slackOf = [&](NodeId node, NodeId pick, long double value) {
    return (kClearGain * std::abs(value)) + (pick == best_.picks[node] ? 0 : error);
  };
  ValuedPolicy hopeful{{Values(graph_.size())}, best_.picks};
  optimize(hopeful, gainOf, slackOf);
  return hopeful;
}

/// Tries the other's picks, and returns whether any were truly better.
bool PolicyIteration::adoptWhereBetter(ValuedPolicy other) {
  if (other.picks == best_.picks) return false;
  other.values = best_.values;
  evaluate(other, kNoReward);
  bool hasChanged = false;
  for (NodeId node = 0; node < graph_.size(); ++node) {
    if (other.values[node] <= best_.values[node] + (2 * kNegligibleGain * highest_)) continue;
    hasChanged |= best_.picks[node] != other.picks[node];
    best_.picks[node] = other.picks[node];
  }
  return hasChanged;
}

/// The policy's values must be its own.
void PolicyIteration::optimize(ValuedPolicy& policy, auto rewardOf, auto slackOf) {
  while (improve(policy, rewardOf, slackOf)) evaluate(policy, rewardOf);
}

/// Returns whether a pick has changed. Sweeps go each way in turn, so that one of them carries a
/// change along the whole of a chain.
bool PolicyIteration::improve(ValuedPolicy& policy, auto rewardOf, auto slackOf) {
  Values& values = policy.values;
  const long double noise = policy.residual * policy.mostSteps * std::ranges::max(values);
  bool hasChanged = false;
  const auto update = [&](NodeId node) {
    const std::span targets = graph_.targetsOf(node);
    effort_.spend(kEffortPerEdge * targets.size());
    if (graph_.kindOf(node) != DecisionGraph::Kind::Choice || targets.empty()) {
      // The weights add up to 1 only roughly, and summing differences keeps that from mattering.
      long double change = 0;
      const double* weight = graph_.weightsOf(node).data();
      for (const NodeId target : targets) change += *weight++ * (values[target] - values[node]);
      values[node] += change;
      return;
    }
    NodeId& pick = policy.picks[node];
    long double value = rewardOf(node, pick) + values[pick];
    for (const NodeId target : targets) {
      const long double other = rewardOf(node, target) + values[target];
      if (other <= value + noise + slackOf(node, target, value)) continue;
      pick = target;
      value = other;
      hasChanged = true;
    }
    values[node] = value;
  };
  for (int sweeps = 0; sweeps < kMaxSweepsToImprove; ++sweeps) {
    for (NodeId index = 0; index < graph_.size(); ++index)
      update(sweeps % 2 == 0 ? index : graph_.size() - 1 - index);
    if (!std::exchange(hasChanged, false)) return sweeps > 0;
  }
  return true;
}

void PolicyIteration::evaluate(ValuedPolicy& policy, auto rewardOf) {
  std::vector<ChainState> chain = chainOf(graph_, policy.picks, policy.values);
  for (NodeId node = 0; node < graph_.size(); ++node) {
    if (graph_.kindOf(node) == DecisionGraph::Kind::Choice)
      chain[node].reward += rewardOf(node, policy.picks[node]);
  }
  static_cast<ChainSolution&>(policy) = solver_.solve(std::move(chain), policy.values);
}

}  // namespace ff::analysis
