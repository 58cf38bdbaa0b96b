#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

/// One state of a Markov chain. Its weights need not add up to 1. They are long doubles because the
/// chance of crossing a long chain against the odds is too small for a double.
struct ChainState {
  /// The weight of the transition to each other state.
  std::map<std::uint32_t, long double> transitions;
  /// The weight of leaving the chain, and the part of that which wins.
  long double exitWeight = 0;
  long double winWeight = 0;
};

/// The chance of winning from each state. The work done is subtracted from `effort`, and nothing is
/// returned if that runs out.
///
/// It uses state elimination. That never subtracts, so it stays accurate however rarely the chain
/// is left.
std::optional<std::vector<double>> solveChain(std::vector<ChainState> states, std::int64_t& effort,
                                              BudgetWatch& watch);

}  // namespace ff::analysis
