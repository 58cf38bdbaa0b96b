#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Puts copies of its body before each short loop that seems to count to a constant, such as a
/// `for` over a table. Propagation then makes each copy's element a constant, and finds that the
/// loop itself is never reached. A wrong guess costs only room. False if there is no such loop.
bool unrollLoops(const Program& program, Graph& graph);

}  // namespace ff::playtest
