#pragma once

#include "compiler/analysis/playtest/Reader.h"
#include "compiler/analysis/solve/Solution.h"

namespace ff::analysis {

Estimate estimateOf(std::uint64_t count, std::uint64_t games);

/// Plays up to so many games on the real VM, and estimates from them what the solution has left
/// open: its chance, its tables and its endings. The reader picks at random if it is null. Even a
/// budget that is spent allows a moment for this.
void addEstimates(const AnalysisInput& input, const Goal& goal, playtest::Reader* reader,
                  std::size_t games, const SearchBudget& budget, Solution& solution);

}  // namespace ff::analysis
