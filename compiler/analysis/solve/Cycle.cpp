#include "compiler/analysis/solve/Cycle.h"

#include <limits>
#include <utility>

#include "compiler/analysis/solve/SlowCycle.h"

namespace ff::analysis {
namespace {

/// Larger cycles would take too much memory as chains.
constexpr std::size_t kMaxChainStates = 2'000'000;

/// From those of the targets on which its lower bound rests.
double horizonAt(const DecisionGraph& graph, NodeId node, Policy policy,
                 const std::vector<ChanceBounds>& chances, const Horizons& horizons) {
  if (chances[node].low == 0) return 0;
  const bool picks = takesBest(graph, node, policy);
  double horizon = picks ? std::numeric_limits<double>::infinity() : 0;
  for (const NodeId target : graph.targetsOf(node)) {
    if (!picks) {
      horizon = std::max(horizon, horizons[target]);
    } else if (chances[target].low >= chances[node].low) {
      horizon = std::min(horizon, horizons[target]);
    }
  }
  return 1 + horizon;
}

/// Value iteration, which is the quickest way for most cycles.
class CycleSweeper {
 public:
  CycleSweeper(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
               std::vector<ChanceBounds>& chances, BudgetWatch& watch, Horizons* horizons)
      : graph_(graph),
        cycle_(cycle),
        policy_(policy),
        chances_(chances),
        watch_(watch),
        horizons_(horizons) {
    for (const NodeId node : cycle) {
      chances[node] = {};
      if (horizons != nullptr) (*horizons)[node] = 0;
      edges_ += std::ssize(graph.targetsOf(node));
    }
  }

  /// Returns whether it has converged. It gives up once it is clear that this would take long.
  bool sweepBriefly() {
    constexpr int kSweepsInRound = 12;
    constexpr int kMaxRounds = 30;
    constexpr int kLeastRounds = 2;
    // About what it costs to set up any other method.
    constexpr std::int64_t kFreeEdges = 5'000;
    // At this rate, the rounds that are allowed are enough.
    constexpr double kShrinkingInRound = 0.25;
    double earlierRise = 0;
    for (int round = 1; round <= kMaxRounds; ++round) {
      for (int sweeps = 0; sweeps < kSweepsInRound; ++sweeps) {
        if (!sweep()) return true;
      }
      const bool isSlow = rise_ > kShrinkingInRound * std::exchange(earlierRise, rise_);
      if (isSlow && round >= kLeastRounds && edges_ * round * kSweepsInRound > kFreeEdges) break;
    }
    return false;
  }

  /// Returns whether it has converged. It may use half of the effort.
  bool sweepAtLength(std::int64_t& effort) {
    for (const std::int64_t kept = effort / 2; effort > std::max<std::int64_t>(kept, 0);
         effort -= edges_) {
      if (!sweep()) return true;
    }
    return false;
  }

 private:
  /// Returns whether any chance has risen. They rise from 0 and are rounded up, so they stop only
  /// at the true ones, however slowly they get there.
  bool sweep() {
    rise_ = 0;
    for (const NodeId node : cycle_) {
      watch_.spend(1 + graph_.targetsOf(node).size());
      const ChanceBounds before = chances_[node];
      if (!raise(chances_[node], chanceRoundedUp(graph_, node, policy_, chances_, before)))
        continue;
      rise_ += (chances_[node].low - before.low) + (chances_[node].high - before.high);
      if (horizons_ != nullptr && chances_[node].low > before.low)
        (*horizons_)[node] = horizonAt(graph_, node, policy_, chances_, *horizons_);
    }
    return rise_ > 0;
  }

  const DecisionGraph& graph_;
  std::span<const NodeId> cycle_;
  Policy policy_;
  std::vector<ChanceBounds>& chances_;
  BudgetWatch& watch_;
  Horizons* horizons_;
  std::int64_t edges_ = 0;
  /// The sum of what the last sweep added.
  double rise_ = 0;
};

void solveCycle(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch,
                Horizons* horizons) {
  CycleSweeper sweeper(graph, cycle, policy, chances, watch, horizons);
  if (sweeper.sweepBriefly()) return;

  // Half of the effort is kept back, for more sweeps if policy iteration fails.
  std::int64_t share = effort / 2;
  effort -= share;
  Effort limit(share, watch);
  const bool isSolved = cycle.size() <= kMaxChainStates &&
                        solveSlowCycle(graph, cycle, policy, chances, limit, horizons);
  effort += share;
  if (isSolved || sweeper.sweepAtLength(effort)) return;

  double highest = 0;
  for (const NodeId node : cycle) {
    for (const NodeId target : graph.targetsOf(node))
      highest = std::max(highest, chances[target].high);
  }
  for (const NodeId node : cycle) chances[node].high = highest;
}

}  // namespace

void solveComponent(const DecisionGraph& graph, std::span<const NodeId> component, Policy policy,
                    std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch,
                    Horizons* horizons) {
  watch.spend(1);
  if (component.size() > 1)
    return solveCycle(graph, component, policy, chances, effort, watch, horizons);
  const NodeId node = component.front();
  if (graph.kindOf(node) == DecisionGraph::Kind::Leaf) return;
  chances[node] = chanceAt(graph, node, policy, chances);
  if (horizons != nullptr) (*horizons)[node] = horizonAt(graph, node, policy, chances, *horizons);
}

void solveGraph(const DecisionGraph& graph, const StrongComponents& components, Policy policy,
                std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch,
                Horizons* horizons) {
  if (horizons != nullptr) horizons->assign(graph.size(), 0);
  for (std::size_t index = 0; index < components.size(); ++index)
    solveComponent(graph, components[index], policy, chances, effort, watch, horizons);
}

}  // namespace ff::analysis
