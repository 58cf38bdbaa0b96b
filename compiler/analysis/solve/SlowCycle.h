#pragma once

#include "compiler/analysis/solve/Cycle.h"
#include "compiler/analysis/solve/Effort.h"

namespace ff::analysis {

/// Solves a cycle by policy iteration, whose cost does not depend on how seldom play leaves it.
/// Both of the cycle's `chances` must start no higher than they should end. If the effort runs out,
/// they are left so, and it returns false.
bool solveSlowCycle(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                    std::vector<ChanceBounds>& chances, Effort& effort, Horizons* horizons);

}  // namespace ff::analysis
