#pragma once

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Reads a JSON adventure as the book that an author would have written with the `classic` rules.
/// Every range points into `file`, which is valid UTF-8 without a BOM.
ast::File readJsonAdventure(Excerpt file, Diagnostics& diagnostics);

}  // namespace ff
