#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Skips empty blocks, and branches whose two sides meet with nothing done. A block that can only
/// fail does so at once. Then it drops the blocks that nothing reaches, and puts the rest in
/// reverse post-order, with the body of a loop before what follows it.
void tidyBranches(Graph& graph);

/// Only the second half of that.
void orderBlocks(Graph& graph);

/// Where a number is held to a minimum at which the game ends, as STAMINA often is, it tests the
/// number as it stands: those who go on have more anyway.
void dropClampsBeforeEndings(Graph& graph);

}  // namespace ff::playtest
