#pragma once

#include "compiler/analysis/solve/Chances.h"

namespace ff::analysis {

/// Works out the chances in a strongly connected part of a graph, from those of the nodes that it
/// leads out to. A game that stays in it for ever is not won.
///
/// All but the easiest cycles draw on `effort`. Once that is spent, they get wider bounds.
void solveCycle(const Graph& graph, std::span<const NodeId> cycle, Policy policy,
                std::vector<Bounds>& chances, std::int64_t& effort);

}  // namespace ff::analysis
