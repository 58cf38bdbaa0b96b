#pragma once

#include "compiler/frontend/fightscript/antlr/Tokens.h"

namespace ff::fight {

/// Gives each line a level that is at most one deeper than the last, whatever its indentation.
void assignLevels(std::vector<TokenLine>& lines, const Tokens& tokens, Diagnostics& diagnostics);

/// "an event"
std::string_view describe(Level level);

}  // namespace ff::fight
