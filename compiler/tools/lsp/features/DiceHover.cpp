#include "compiler/tools/lsp/features/DiceHover.h"

#include <algorithm>

#include "compiler/analysis/dice/ExpressionOdds.h"
#include "compiler/analysis/dice/Histogram.h"
#include "compiler/frontend/sema/Walk.h"
#include "compiler/frontend/syntax/DiceReader.h"

namespace ff::lsp {
namespace {

constexpr int kHistogramWidth = 56;

std::optional<ast::Operator> operatorFor(model::Op op) {
  using ast::Operator;
  using model::Op;
  switch (op) {
    case Op::Negate: return Operator::Negate;
    case Op::Add: return Operator::Add;
    case Op::Subtract: return Operator::Subtract;
    case Op::Multiply: return Operator::Multiply;
    case Op::Divide: return Operator::Divide;
    case Op::Remainder: return Operator::Remainder;
    case Op::Min: return Operator::Lower;
    case Op::Max: return Operator::Higher;
    case Op::Equal: return Operator::Equal;
    case Op::NotEqual: return Operator::NotEqual;
    case Op::Less: return Operator::Less;
    case Op::LessEqual: return Operator::LessEqual;
    case Op::Greater: return Operator::Greater;
    case Op::GreaterEqual: return Operator::GreaterEqual;
    default: return std::nullopt;
  }
}

/// Null if it depends on the game. The checker has already put in the values of constants.
ast::ExprPtr asDiceExpression(const model::Expr& expr) {
  if (expr.isConstant() && expr.type == model::kInt)
    return ast::makeExpr(expr.range, ast::Number{expr.value});
  const std::optional<ast::Operator> op = operatorFor(expr.op);
  if (!op && expr.op != model::Op::Roll) return nullptr;
  std::vector<ast::ExprPtr> parts;
  for (const model::Expr& operand : expr.operands) {
    if (!parts.emplace_back(asDiceExpression(operand))) return nullptr;
  }
  if (op == ast::Operator::Negate)
    return ast::makeExpr(expr.range, ast::Unary{*op, std::move(parts[0])});
  if (op)
    return ast::makeExpr(expr.range, ast::Binary{*op, std::move(parts[0]), std::move(parts[1])});
  return ast::makeExpr(expr.range, ast::Dice{static_cast<DiceRule>(expr.value), std::move(parts[0]),
                                             std::move(parts[1]), std::move(parts[2])});
}

bool rollsDice(const model::Expr& expr) {
  return expr.op == model::Op::Roll || std::ranges::any_of(expr.operands, rollsDice);
}

std::string summaryOf(const Distribution& odds) {
  if (odds.cutOff() > 0)
    return fmt::format("From {} up, and {:.6g} on average.", odds.lowest(), odds.mean());
  return fmt::format("From {} to {}, and {:.6g} on average.", odds.lowest(), odds.highest(),
                     odds.mean());
}

std::string verdictOf(const Distribution& odds) {
  const bool isSettled = odds.outcomes().size() == 1 && odds.cutOff() == 0;
  if (isSettled) return odds.highest() == 0 ? "This never holds." : "This always holds.";
  return fmt::format("The chance that this holds is {}.", percentageOf(odds.chanceOf(1), false));
}

}  // namespace

std::optional<Hover> hoverOverDice(const NameContext& context, std::uint32_t offset) {
  const std::uint32_t at = context.inBook(offset);
  ast::ExprPtr dice;
  model::Walk walk;
  walk.onExpr = [&](const model::Expr& expr, const model::Expr* /*parent*/) {
    if (!dice && expr.range.begin <= at && at <= expr.range.end && rollsDice(expr))
      dice = asDiceExpression(expr);
  };
  walk(context.index().book());

  Diagnostics ignored;
  const std::optional<Distribution> odds = dice ? oddsOfExpression(*dice, ignored) : std::nullopt;
  if (!odds) return std::nullopt;
  const SourceRange range = context.index().locationOf(dice->range).range;
  const auto* binary = std::get_if<ast::Binary>(&dice->node);
  if (binary != nullptr && isComparison(binary->op)) return Hover{range, "", "", verdictOf(*odds)};
  return Hover{range, histogramOf(*odds, kHistogramWidth), "text", summaryOf(*odds)};
}

}  // namespace ff::lsp
