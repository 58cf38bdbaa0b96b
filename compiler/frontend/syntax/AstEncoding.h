#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/frontend/syntax/Ast.h"

// Declarations as bytes. The form follows the AST's structs, so only the build that wrote them can
// read them, and nothing is checked.
namespace ff {

/// `offset` is that of their file, and must not be 0, which is left for ranges that were never set.
std::string encodeDeclarations(const std::vector<ast::Declaration>& declarations,
                               std::uint32_t offset);

/// As if they had been read from a file at `offset`.
std::vector<ast::Declaration> decodeDeclarations(std::string_view bytes, std::uint32_t offset);

}  // namespace ff
