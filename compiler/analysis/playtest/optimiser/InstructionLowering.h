#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/slice/AbstractInterpreter.h"

namespace ff::playtest {

struct LoweringContext {
  const analysis::Bytecode& code;
  const analysis::Assumptions& assumptions;
  const analysis::SharedProcedures& shared;
  Program& program;
};

/// A step's instruction, with a constant for each input that can have only one value.
Instruction withConstants(const LoweringContext& context, const analysis::FlowStep& step);

/// A conditional jump. If only one value goes one way, it tests for that, which says more to later
/// passes: `0 < x` is `x != 0` for an `x` that cannot be negative.
Instruction lowerBranch(const LoweringContext& context, const analysis::FlowStep& step);

/// Appends the simplest instructions that do the work of a step, if it has any but narration. It
/// must be one that goes on to the next, and no offer.
void lowerInstruction(const LoweringContext& context, const analysis::FlowStep& step,
                      std::vector<Instruction>& out);

}  // namespace ff::playtest
