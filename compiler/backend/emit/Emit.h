#pragma once

#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Sources.h"

namespace ff {

/// The bytes of the `.ffb` for a book without errors. Its main file is the first of the sources.
std::string emit(const model::Book& book, const ir::Program& program, const Sources& sources);

}  // namespace ff
