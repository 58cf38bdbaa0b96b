#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace ff::analysis {

/// One state of a Markov chain. Its weights need not add up to 1. They are wide because the chance
/// of crossing a long chain against the odds is too small for a double.
struct ChainState {
  /// By state.
  std::map<std::uint32_t, long double> moves;
  /// The weight of leaving the chain, and the part of that which wins.
  long double leaves = 0;
  long double wins = 0;
};

/// The chance of winning from each state. Nothing if that would take more than `effort`, which is
/// lowered by what it does take.
///
/// It removes one state after another and shares out its moves. That never subtracts, so it stays
/// accurate however rarely the chain is left.
std::optional<std::vector<double>> solveChain(std::vector<ChainState> states, std::int64_t& effort);

}  // namespace ff::analysis
