#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/ReductionBudget.h"

namespace ff::analysis {

/// Returns the set-up's flow graph, and then each section's. Their memory is added to `lease`.
///
/// This is abstract interpretation: it runs the code on ranges instead of numbers, with every call
/// inlined. Each section starts from the same *baseline*, which holds at every section's entry.
std::vector<FlowGraph> buildFlowGraphs(const Bytecode& code, const Assumptions& assumptions,
                                       ReductionBudget& budget, ReductionBudget::Lease& lease);

}  // namespace ff::analysis
