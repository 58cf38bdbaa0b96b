#include "compiler/analysis/dice/ExpressionRoll.h"

#include <utility>

#include "compiler/analysis/dice/Arithmetic.h"
#include "compiler/analysis/dice/Evaluate.h"

namespace ff {
namespace {

/// Throws a Diagnostic where a game would stop with an error.
struct RollEvaluator {
  Dice& dice;
  std::vector<Roll> rolls;

  static Word number(Word value) { return value; }

  static Word apply(ast::Operator op, Word left, Word right, SourceRange range) {
    if (divides(op) && right == 0) {
      throw Diagnostic(Code::BadDice, range, "this divides by zero; keep the divisor away from 0");
    }
    const std::int64_t result = calculate(op, left, right);
    if (std::in_range<Word>(result)) return static_cast<Word>(result);
    throw Diagnostic(Code::Limit, range,
                     "overflow: this comes to {}; keep it between -2147483648 and 2147483647",
                     result);
  }

  Word roll(DiceRule rule, Word count, Word sides, Word threshold, SourceRange range) {
    Roll& made = rolls.emplace_back(Roll{rule, count, sides, threshold});
    if (const auto problem = dice.roll(made))
      throw Diagnostic(Code::BadDice, range, "{}", *problem);
    return made.total;
  }
};

}  // namespace

std::optional<RolledExpression> rollExpression(const ast::Expr& expr, Dice& dice,
                                               Diagnostics& diagnostics) {
  try {
    RollEvaluator evaluator{dice};
    const Word total = evaluate(expr, evaluator);
    return RolledExpression{std::move(evaluator.rolls), total};
  } catch (const Diagnostic& error) {
    diagnostics.add(error);
    return std::nullopt;
  }
}

}  // namespace ff
