#pragma once

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Lays out a tree as a new `.ff` file that reads back the same, with its prose wrapped at 100
/// columns. The tree has no `Broken` node, and only names that such a file can hold.
std::string printBook(const ast::File& file);

}  // namespace ff
