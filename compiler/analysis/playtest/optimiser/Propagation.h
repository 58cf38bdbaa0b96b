#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Copy propagation, constant folding and jump threading. An instruction reads the original of a
/// slot that is a copy, a block takes in one that only it leads to, and a jump to a test whose
/// result is known goes straight on. It leaves dead moves and unreachable blocks behind.
void propagateCopies(Program& program, Graph& graph);

}  // namespace ff::playtest
