#pragma once

#include <absl/container/inlined_vector.h>

#include <vector>

#include "compiler/analysis/solve/Effort.h"

namespace ff::analysis {

/// One state of a Markov chain. Its weights are long doubles because the chance of crossing a long
/// chain against the odds is too small for a double.
struct ChainState {
  struct Step {
    std::uint32_t target = 0;
    long double weight = 0;
  };

  /// At most one to each other state.
  absl::InlinedVector<Step, 2> transitions;
  /// The weight of leaving the chain.
  long double exitWeight = 0;
  /// What a visit earns on average, such as the chance that it leaves the chain and wins.
  long double reward = 0;
  /// How many steps a visit takes on average.
  long double steps = 1;
};

struct ChainSolution {
  /// By state: the expected sum of the rewards from there on.
  std::vector<long double> values;
  /// A bound on the expected number of steps, from any state.
  long double mostSteps = 0;
  /// The most by which a step can put a value out, as a share of the highest value. Rounding in a
  /// value's own last digits is not counted.
  long double residual = 0;
};

/// Solves a series of similar chains.
///
/// It uses state elimination. That never subtracts, so it stays accurate however rarely the chain
/// is left. But it fills a chain of several dimensions with transitions, so there it first tries
/// iteration on the states that are costly to remove.
class ChainSolver {
 public:
  explicit ChainSolver(Effort& effort) : effort_(effort) {}

  /// `guess` is by state. It also throws `EffortSpent` if it would need too much memory.
  ChainSolution solve(std::vector<ChainState> states, const std::vector<long double>& guess);

 private:
  Effort& effort_;
  bool hasIterationFailed_ = false;
};

}  // namespace ff::analysis
