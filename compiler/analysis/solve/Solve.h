#pragma once

#include "compiler/analysis/playtest/Reader.h"
#include "compiler/analysis/solve/ExhaustiveSearch.h"

namespace ff::analysis {

/// Gives the exact chance if the budget allows, and otherwise true bounds and an estimate.
Solution solve(const AnalysisInput& input, const Goal& goal, const SolveOptions& options);

/// Calls `use` with a reader who plays the best strategy that can be found within the budget, or
/// with null if none can.
void withBestReader(const AnalysisInput& input, const Goal& goal, const SearchBudget& budget,
                    const std::function<void(playtest::Reader*)>& use);

}  // namespace ff::analysis
