#pragma once

#include "compiler/frontend/import/folder/Entries.h"
#include "compiler/frontend/syntax/Ast.h"

// The entry has at least one field. After an error the variable is still declared.
namespace ff::folder {

/// A stat, or a plain variable if its category is `hidden`.
ast::Declaration declareRecord(const Entry& entry, const std::string& variable,
                               Diagnostics& diagnostics);
ast::Declaration declareName(const Entry& entry, const std::string& variable,
                             Diagnostics& diagnostics);

}  // namespace ff::folder
