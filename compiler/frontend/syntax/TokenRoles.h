#pragma once

#include "compiler/frontend/syntax/Tokens.h"

namespace ff {

/// Tells the role of each plain word of one line from the tokens around it.
void assignRoles(LineKind kind, std::span<Token> tokens);

}  // namespace ff
