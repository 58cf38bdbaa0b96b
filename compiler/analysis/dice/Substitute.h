#pragma once

#include <map>
#include <string>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// By name, in NFC.
using NamedValues = std::map<std::string, Word>;

/// Replaces each name in a result of `readDiceExpression` with its value. Unless an error is
/// reported, only operators, dice and numbers that fit a Word are left.
void substitute(ast::Expr& expr, const NamedValues& values, Diagnostics& diagnostics);

}  // namespace ff
