#pragma once

#include "compiler/analysis/slice/AbstractState.h"

namespace ff::analysis {

/// Applies an instruction's effect to the abstract `state`, and records in `step` its operands'
/// ranges and whether it may fail. Control flow is left to the caller.
void applyTransferFunction(const Bytecode& code, const Instruction& instruction, FlowStep& step,
                           AbstractState& state);

}  // namespace ff::analysis
