#pragma once

#include "compiler/codegen/Ir.h"

namespace ff::codegen {

/// Removes the blocks that no path from their function's entry reaches, where a path stops at a
/// call that never returns. It sets each function's `runsOutAfter`.
void prune(ir::Program& program);

}  // namespace ff::codegen
