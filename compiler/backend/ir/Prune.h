#pragma once

#include "compiler/backend/ir/Ir.h"

namespace ff::backend {

/// Removes the blocks that no path from their function's entry reaches, where a path stops at a
/// call that never returns. It sets each function's `runsOutAfter`.
void prune(ir::Program& program);

}  // namespace ff::backend
