#pragma once

#include <optional>

#include "compiler/analysis/dice/Distribution.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// The distribution of an expression that has been through `substitute`. Nothing if an error has
/// been reported: the expression is too large to work out, or some roll of it would fail.
std::optional<Distribution> oddsOfExpression(const ast::Expr& expr, Diagnostics& diagnostics);

}  // namespace ff
