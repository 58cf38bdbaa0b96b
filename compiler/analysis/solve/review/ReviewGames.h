#pragma once

#include "compiler/analysis/solve/strategy/GuidedStrategy.h"

namespace ff::analysis {

/// Plays some games on the real VM, and from those adds the costly choices, the needs and the
/// obstacles to the solution's review. If `best` is null the games are random, and show only the
/// obstacles.
void reviewGames(const AnalysisInput& input, Exploration& whole, const Goal& goal,
                 GuidedStrategy* best, const SearchBudget& budget, Solution& solution);

}  // namespace ff::analysis
