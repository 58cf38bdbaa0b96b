#pragma once

#include "compiler/analysis/solve/MarkovChain.h"
#include "compiler/analysis/statespace/DecisionGraph.h"

namespace ff::analysis {

/// The Markov chain that is left when each choice has a fixed pick. A node that is its own pick, as
/// one without edges must be, ends the game and earns its entry in `values`.
std::vector<ChainState> chainOf(const DecisionGraph& graph, const std::vector<NodeId>& picks,
                                const std::vector<long double>& values);

/// Finds the best chances in a graph that has no end components: it fixes a pick at each choice,
/// solves the Markov chain that this leaves, and changes picks for better ones.
class PolicyIteration {
 public:
  /// By node.
  using Values = std::vector<long double>;

  /// `chances` has those of the nodes without edges, and a lower bound for each other node.
  PolicyIteration(const DecisionGraph& graph, Values chances, Effort& effort);

  /// Returns upper bounds. They are the lower bounds, unless rounding may hide a better policy.
  Values run();

  /// These are true even if `run` has thrown.
  const Values& lowerBounds() const { return best_.values; }
  const std::vector<NodeId>& picks() const { return best_.picks; }

 private:
  struct ValuedPolicy : ChainSolution {
    std::vector<NodeId> picks;
  };

  // `rewardOf(node, pick)` is earned at a choice. A pick that is worth `value` is changed for
  // another only if that gains more than `slackOf(node, other, value)`.
  void optimize(ValuedPolicy& policy, auto rewardOf, auto slackOf);
  bool improve(ValuedPolicy& policy, auto rewardOf, auto slackOf);
  void evaluate(ValuedPolicy& policy, auto rewardOf);
  ValuedPolicy findHiddenGains();
  bool adoptWhereBetter(ValuedPolicy other);

  const DecisionGraph& graph_;
  Effort& effort_;
  ChainSolver solver_;
  ValuedPolicy best_;
  /// No chance is above this.
  long double highest_;
};

}  // namespace ff::analysis
