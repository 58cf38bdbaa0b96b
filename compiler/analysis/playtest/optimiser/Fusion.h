#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Gathers the plain offers that begin a menu into one instruction, which also asks if that is all.
void fuseOffers(Program& program, Graph& graph);

/// Makes an `if` with no `else` a guard within its block, which spares games the queues between
/// blocks. It leaves unreachable blocks behind. No other pass knows guards, so it comes last.
void writeGuards(Graph& graph);

}  // namespace ff::playtest
