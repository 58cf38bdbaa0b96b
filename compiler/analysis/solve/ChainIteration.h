#pragma once

#include <span>

#include "compiler/analysis/solve/MarkovChain.h"

namespace ff::analysis {

/// Solves some of a chain's states, which lead only to each other and whose weights add up to 1.
/// `solution` starts with a guess at their values. False if the result cannot be shown to be
/// accurate, which happens where the chain is very seldom left; then only those values have
/// changed.
bool solveByIteration(const std::vector<ChainState>& states, std::span<const std::uint32_t> ids,
                      ChainSolution& solution, Effort& effort);

}  // namespace ff::analysis
