#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Spares games the list of a menu's entries, wherever its offers are known beforehand. A menu that
/// is always the same becomes one instruction. In a short one that varies, a game only sets a bit
/// for each offer that it might have lacked. It may leave unreachable blocks behind.
void fuseMenus(Program& program, Graph& graph);

}  // namespace ff::playtest
