#pragma once

#include "compiler/analysis/slice/SearchBudget.h"
#include "compiler/analysis/solve/ChanceBounds.h"

namespace ff::analysis {

/// By node: a number of edges within which the lower bound on its chance can be met. Longer games
/// add at most about 1e-15 to that bound.
using Horizons = std::vector<double>;

/// Works out the chances in a strongly connected component, from those of the nodes that it leads
/// out to. A game that stays in it for ever is not won. `horizons`, unless it is null, is worked
/// out in the same way.
///
/// Unless a few sweeps converge, the work is subtracted from `effort`. Once that is spent, the
/// bounds are left wider. If the watch throws, only the lower bounds are true.
void solveComponent(const DecisionGraph& graph, std::span<const NodeId> component, Policy policy,
                    std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch,
                    Horizons* horizons = nullptr);

/// The same for each component of a graph in turn, from the chances of its leaves.
void solveGraph(const DecisionGraph& graph, const StrongComponents& components, Policy policy,
                std::vector<ChanceBounds>& chances, std::int64_t& effort, BudgetWatch& watch,
                Horizons* horizons = nullptr);

}  // namespace ff::analysis
