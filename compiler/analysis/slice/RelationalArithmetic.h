#pragma once

#include "compiler/analysis/slice/AbstractState.h"

// What follows from a state's relations. With it, `7 * score / full` is known to be below 7 after
// a test that `score < full`, so that a bar that is only shown can be left out of the slice.
namespace ff::analysis {

/// Records that a conditional jump on these two operands has gone one way.
void assumeOrder(Opcode jump, bool isTaken, Slot a, Slot b, AbstractState& state);

/// The most that `a - b` can be.
std::int64_t greatestDifference(Slot a, Slot b, const AbstractState& state);

/// Narrows the range that interval arithmetic has given for `a` and `b`.
ValueRange narrowResult(ValueRange result, Opcode opcode, Slot a, Slot b,
                        const AbstractState& state);

/// In terms of the slots as they are before the result is written.
Relations::Bounds boundsOfResult(Opcode opcode, Slot a, Slot b, const AbstractState& state);

}  // namespace ff::analysis
