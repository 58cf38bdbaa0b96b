#pragma once

#include <string>

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// The author's declarations and sections, a node a line, with bodies indented and every
/// expression in brackets. It has no positions, so books that mean the same look the same.
std::string dumpAst(const ast::Book& book);
std::string dumpAst(const ast::File& file);

}  // namespace ff
