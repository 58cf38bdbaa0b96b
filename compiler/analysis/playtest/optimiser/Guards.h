#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Spares games the queues between blocks. A short `if` becomes a guard within its block, and a
/// jump to a very short block becomes a copy of that. It leaves unreachable blocks behind. No other
/// pass knows guards, so it comes last. False if it finds nothing to do.
bool writeGuards(const Program& program, Graph& graph);

}  // namespace ff::playtest
