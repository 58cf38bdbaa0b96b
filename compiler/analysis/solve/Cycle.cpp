#include "compiler/analysis/solve/Cycle.h"

#include <absl/container/flat_hash_map.h>

#include "compiler/analysis/solve/MarkovChain.h"

namespace ff::analysis {
namespace {

/// Enough for a cycle that is left one time in three, such as a fight's tied round.
constexpr int kQuickSweeps = 100;
/// Larger cycles would take too much memory as chains.
constexpr std::size_t kMaxChainStates = 1'000'000;

/// One sweep of value iteration. Returns whether any chance has risen. Starting from 0, they rise
/// towards the true ones and never past them, and are the true ones once they stop.
bool sweep(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
           std::vector<ChanceBounds>& chances, BudgetWatch& watch) {
  bool isRising = false;
  for (const NodeId node : cycle) {
    watch.spend(1);
    const ChanceBounds chance = chanceAt(graph, node, policy, chances);
    isRising |= hasRisen(chances[node], chance);
    chances[node] = chance;
  }
  return isRising;
}

/// For one of the two bounds: fixes a pick at each choice, solves the chain that this leaves, and
/// changes picks for better ones until there are none.
class PolicyIteration {
 public:
  PolicyIteration(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                  std::vector<ChanceBounds>& chances, double ChanceBounds::* bound,
                  BudgetWatch& watch)
      : graph_(graph),
        cycle_(cycle),
        policy_(policy),
        chances_(chances),
        bound_(bound),
        watch_(watch) {
    for (const NodeId node : cycle) {
      watch.spend(1);
      indexes_.emplace(node, picks_.size());
      picks_.push_back(graph.targetsOf(node).front());
    }
  }

  bool run(std::int64_t& effort) {
    improve(effort);
    do {
      const std::optional<std::vector<double>> solved = solveChain(chain(), effort, watch_);
      if (!solved) return false;
      for (std::size_t index = 0; index < cycle_.size(); ++index)
        chanceOf(cycle_[index]) = (*solved)[index];
    } while (improve(effort));
    return true;
  }

 private:
  double& chanceOf(NodeId node) { return chances_[node].*bound_; }

  /// A pick changes only for one that is clearly better. One that is merely as good might form a
  /// loop that never ends.
  bool improve(std::int64_t& effort) {
    constexpr double kImprovementRatio = 1 + 1e-14;
    for (int sweeps = 0; sweeps < kQuickSweeps; ++sweeps) {
      bool hasChanged = false;
      for (std::size_t index = 0; index < cycle_.size(); ++index) {
        const NodeId node = cycle_[index];
        watch_.spend(1);
        effort -= std::ssize(graph_.targetsOf(node));
        if (!takesBest(graph_, node, policy_)) {
          chanceOf(node) = chanceAt(graph_, node, policy_, chances_).*bound_;
          continue;
        }
        for (const NodeId target : graph_.targetsOf(node)) {
          if (chanceOf(target) <= chanceOf(picks_[index]) * kImprovementRatio) continue;
          picks_[index] = target;
          hasChanged = true;
        }
        chanceOf(node) = chanceOf(picks_[index]);
      }
      if (!hasChanged) return sweeps > 0;
    }
    return true;
  }

  std::vector<ChainState> chain() {
    std::vector<ChainState> states(cycle_.size());
    for (std::size_t index = 0; index < cycle_.size(); ++index) {
      const NodeId node = cycle_[index];
      if (takesBest(graph_, node, policy_)) {
        addTransition(states[index], picks_[index], 1);
        continue;
      }
      const double* weight = graph_.weightsOf(node).data();
      for (const NodeId target : graph_.targetsOf(node))
        addTransition(states[index], target, *weight++);
    }
    return states;
  }

  void addTransition(ChainState& state, NodeId target, double weight) {
    watch_.spend(1);
    if (const auto inside = indexes_.find(target); inside == indexes_.end()) {
      state.exitWeight += weight;
      state.winWeight += weight * chanceOf(target);
    } else if (weight > 0) {
      state.transitions[inside->second] = weight;
    }
  }

  const DecisionGraph& graph_;
  std::span<const NodeId> cycle_;
  Policy policy_;
  std::vector<ChanceBounds>& chances_;
  double ChanceBounds::* bound_;
  BudgetWatch& watch_;
  absl::flat_hash_map<NodeId, std::uint32_t> indexes_;
  std::vector<NodeId> picks_;
};

}  // namespace

void solveCycle(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch) {
  for (const NodeId node : cycle) chances[node] = {};
  for (int sweeps = 0; sweeps < kQuickSweeps; ++sweeps) {
    if (!sweep(graph, cycle, policy, chances, watch)) return;
  }

  // Half of the effort is kept back, for more value iteration if policy iteration fails.
  std::int64_t share = effort / 2;
  effort -= share;
  const auto solveFor = [&](double ChanceBounds::* bound) {
    return PolicyIteration(graph, cycle, policy, chances, bound, watch).run(share);
  };
  const bool isSolved = share > 0 && cycle.size() <= kMaxChainStates &&
                        solveFor(&ChanceBounds::low) && solveFor(&ChanceBounds::high);
  effort += share;
  if (isSolved) return;

  std::int64_t edges = 0;
  for (const NodeId node : cycle) edges += std::ssize(graph.targetsOf(node));
  for (const std::int64_t kept = effort / 2; effort > std::max<std::int64_t>(kept, 0);
       effort -= edges) {
    if (!sweep(graph, cycle, policy, chances, watch)) return;
  }
  for (const NodeId node : cycle) chances[node].high = 1;
}

}  // namespace ff::analysis
