#pragma once

#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// Reads a dice expression that stands alone, as in `ffc dice` and in Adventure Book files. There
/// `[any words]` may stand wherever a number may. It becomes a NameRef that holds the words as
/// written, less the spaces around them, and whose range includes the brackets.
///
/// The result holds only numbers, names, dice, unary minus, arithmetic, `h`, `l` and comparisons.
/// It is null if an error has been reported.
ast::ExprPtr readDiceExpression(Excerpt text, LineParser& parser, Diagnostics& diagnostics);

bool isComparison(ast::Operator op);

}  // namespace ff
