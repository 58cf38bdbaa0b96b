#pragma once

#include "compiler/syntax/Ast.h"

namespace ff {

/// Walks an expression that has been through `substitute`, from left to right. `meaning` says what
/// a number, an operator and a roll come to: one value when rolling, and a distribution for odds.
template <typename Meaning>
auto evaluate(const ast::Expr& expr, Meaning& meaning) -> decltype(meaning.number(0)) {
  const auto operand = [&](const ast::ExprPtr& part, Word otherwise = 0) {
    return part ? evaluate(*part, meaning) : meaning.number(otherwise);
  };
  if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) {
    return meaning.apply(unary->op, meaning.number(0), operand(unary->operand), expr.range);
  }
  if (const auto* binary = std::get_if<ast::Binary>(&expr.node)) {
    const auto left = operand(binary->left);
    return meaning.apply(binary->op, left, operand(binary->right), expr.range);
  }
  if (const auto* dice = std::get_if<ast::Dice>(&expr.node)) {
    const auto count = operand(dice->count, 1);
    const auto sides = operand(dice->sides);
    return meaning.roll(dice->rule, count, sides, operand(dice->threshold), expr.range);
  }
  return meaning.number(static_cast<Word>(std::get<ast::Number>(expr.node).value));
}

}  // namespace ff
