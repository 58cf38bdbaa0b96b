#pragma once

#include "compiler/analysis/slice/SearchBudget.h"
#include "compiler/analysis/solve/ChanceBounds.h"

namespace ff::analysis {

/// Works out the chances in a strongly connected component, from those of the nodes that it leads
/// out to. A game that stays in it for ever is not won.
///
/// Unless a few sweeps converge, the work is subtracted from `effort`. Once that is spent, the
/// bounds are left wider. If the watch throws, only the lower bounds are true.
void solveCycle(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch);

}  // namespace ff::analysis
