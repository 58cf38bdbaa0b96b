#pragma once

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Gives each section of an imported book a name that a `.ff` file can hold, unless it has one:
/// `battle-won` becomes `battle_won`. Jumps follow suit, and those that dangle go on dangling.
void renameSections(ast::File& file);

}  // namespace ff
