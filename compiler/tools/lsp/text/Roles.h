#pragma once

#include "compiler/tools/lsp/text/Tokens.h"

namespace ff::lsp {

/// Tells the role of each `Name` of one line from the tokens around it.
void assignRoles(LineKind kind, std::span<Token> tokens);

}  // namespace ff::lsp
