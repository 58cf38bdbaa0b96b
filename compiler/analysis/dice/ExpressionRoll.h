#pragma once

#include <optional>
#include <vector>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

struct RolledExpression {
  /// In the order in which they were made.
  std::vector<Roll> rolls;
  Word total = 0;
};

/// Rolls an expression that has been through `substitute`, with the dice that a game would use.
/// Nothing if an error has been reported.
std::optional<RolledExpression> rollExpression(const ast::Expr& expr, Dice& dice,
                                               Diagnostics& diagnostics);

}  // namespace ff
