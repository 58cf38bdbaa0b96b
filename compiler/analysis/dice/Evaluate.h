#pragma once

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Evaluates an expression that has been through `substitute`, from left to right. `evaluator`
/// gives the result of a number, an operator and a roll: one value when rolling, and a distribution
/// for odds.
template <typename Evaluator>
auto evaluate(const ast::Expr& expr, Evaluator& evaluator) -> decltype(evaluator.number(0)) {
  const auto operand = [&](const ast::ExprPtr& part, Word otherwise = 0) {
    return part ? evaluate(*part, evaluator) : evaluator.number(otherwise);
  };
  if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) {
    return evaluator.apply(unary->op, evaluator.number(0), operand(unary->operand), expr.range);
  }
  if (const auto* binary = std::get_if<ast::Binary>(&expr.node)) {
    const auto left = operand(binary->left);
    return evaluator.apply(binary->op, left, operand(binary->right), expr.range);
  }
  if (const auto* dice = std::get_if<ast::Dice>(&expr.node)) {
    const auto count = operand(dice->count, 1);
    const auto sides = operand(dice->sides);
    return evaluator.roll(dice->rule, count, sides, operand(dice->threshold), expr.range);
  }
  return evaluator.number(static_cast<Word>(std::get<ast::Number>(expr.node).value));
}

}  // namespace ff
