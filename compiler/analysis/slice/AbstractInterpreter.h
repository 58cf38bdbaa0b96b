#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/ReductionBudget.h"

namespace ff::analysis {

/// The addresses of some procedures, in ascending order.
using SharedProcedures = std::vector<Address>;

/// Returns the set-up's flow graph, and then each section's. Their memory is added to `lease`.
///
/// This is abstract interpretation: it runs the code on ranges instead of numbers, with every call
/// inlined. Each section starts from the same *baseline*, which holds at every section's entry.
///
/// The `shared` procedures are not inlined where a section calls them outside a menu. Each has a
/// flow graph after the sections', which starts from what holds at all those calls, and returns to
/// the baseline. Such a `Call` has that graph among its exits, and leads to the next instruction.
std::vector<FlowGraph> buildFlowGraphs(const Bytecode& code, const Assumptions& assumptions,
                                       ReductionBudget& budget, ReductionBudget::Lease& lease,
                                       const SharedProcedures& shared = {});

}  // namespace ff::analysis
