#pragma once

#include "compiler/analysis/slice/ProgramSlice.h"

namespace ff::analysis {

/// The loops of a section in which the dice or the reader decide something, as in a fight. Each
/// gets a kernel of its own, so that its many states hold only what the loop itself touches.
struct DecisionLoops {
  /// By step: the header of the loop that it is in, or `kNoStep`.
  std::vector<StepId> headers;
  /// By step, for a header: whether its loop rolls dice.
  std::vector<bool> rolls;
};

/// A quick test, which needs no slice.
bool mayHaveDiceLoop(const Bytecode& code, const FlowGraph& flow);

/// Of nested loops it takes the outermost, unless that is the section's own and calls another.
DecisionLoops findDecisionLoops(const Bytecode& code, const FlowGraph& flow,
                                const ProgramSlice& slice);

}  // namespace ff::analysis
