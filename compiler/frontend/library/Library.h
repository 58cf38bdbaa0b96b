#pragma once

#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/Modules.h"

// What the standard library declares. The build has parsed it, since that would otherwise take as
// long as compiling a book of several hundred sections.
namespace ff {

/// As if the module's text had been read at `offset`.
std::vector<ast::Declaration> declarationsOf(const LibraryModule& module, std::uint32_t offset);

/// Every name that a book gets by using the module.
std::vector<std::string> namesDeclaredBy(const LibraryModule& module);

/// The module or stock script. Empty if there is none.
std::string libraryThatDeclares(const std::string& name);

}  // namespace ff
