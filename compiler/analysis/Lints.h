#pragma once

#include "compiler/codegen/Ir.h"
#include "compiler/source/Diagnostics.h"
#include "compiler/source/Phrasing.h"

namespace ff {

/// Reports what the shape of a book shows without playing it. Every branch counts as possible, so
/// whatever is called unreachable really is.
void lint(const model::Book& book, const ir::Program& program, const Phrasing& phrasing,
          Diagnostics& diagnostics);

}  // namespace ff
