#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/slice/AbstractInterpreter.h"
#include "vm/Opening.h"

namespace ff::playtest {

/// Writes the flow graphs of the abstract interpreter as a program. So most calls are inlined,
/// branches that cannot be taken are gone, an operand with one possible value is a constant, and a
/// pointer with one is a plain slot. It throws what `buildFlowGraphs` does.
Program lower(const analysis::Bytecode& code, const Opening& opening,
              const analysis::SharedProcedures& shared, analysis::ReductionBudget& budget);

}  // namespace ff::playtest
