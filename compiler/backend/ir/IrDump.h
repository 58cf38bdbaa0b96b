#pragma once

#include <string>

#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Sources.h"

namespace ff {

/// Each function's blocks, one instruction a line, with names for all but the local slots. Only for
/// a book without errors.
std::string dumpIr(const model::Book& book, const ir::Program& program, const Sources& sources);

}  // namespace ff
