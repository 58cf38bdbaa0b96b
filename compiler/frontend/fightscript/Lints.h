#pragma once

#include "compiler/frontend/fightscript/Rules.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff::fight {

/// `start` is where the script begins. A line that `|` expands is faulted only if it is at fault in
/// every expansion.
void lintScript(const Script& script, const Rules& rules, SourceRange start,
                Diagnostics& diagnostics);

}  // namespace ff::fight
