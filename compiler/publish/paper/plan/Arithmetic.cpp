// The Simplifier's rules for sums and comparisons.

#include <utility>

#include "compiler/frontend/sema/Fold.h"
#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {

using model::kBool;
using model::kInt;
using model::Op;

namespace {

Expr unreduced(Op op, model::TypeId type, Expr a, Expr b) {
  return {.op = op, .type = type, .operands = model::operandsOf(std::move(a), std::move(b))};
}

/// Takes off the constant that is added to a number.
std::int64_t takeOffset(Expr& number) {
  if (number.isConstant()) return std::exchange(number.value, 0);
  if ((number.op != Op::Add && number.op != Op::Subtract) || !number.operands[1].isConstant())
    return 0;
  const std::int64_t amount = number.operands[1].value;
  const std::int64_t offset = number.op == Op::Add ? amount : -amount;
  number = Expr(std::move(number.operands[0]));
  return offset;
}

bool hasConstantArm(const Expr& expr) {
  return expr.op == Op::Choose && (expr.operands[1].isConstant() || expr.operands[2].isConstant());
}

}  // namespace

std::optional<Word> Simplifier::lowestOf(const Expr& expr) const {
  if (expr.op == Op::Count || expr.op == Op::Length || expr.op == Op::Visits) return 0;
  return expr.op == Op::Variable ? book_.variables[expr.value].minimum : std::nullopt;
}

/// `5 - (1 if x else 0)` is `4 if x else 5`.
std::optional<Expr> Simplifier::workedIntoChoice(const Expr& node) const {
  const bool isArithmetic = node.op == Op::Add || node.op == Op::Subtract ||
                            node.op == Op::Multiply || node.op == Op::Min || node.op == Op::Max;
  if (!isArithmetic || node.operands.size() != 2) return std::nullopt;
  const std::size_t at = node.operands[0].isConstant() ? 1 : 0;
  const Expr& choice = node.operands[at];
  if (!node.operands[1 - at].isConstant() || choice.op != Op::Choose ||
      !choice.operands[1].isConstant() || !choice.operands[2].isConstant())
    return std::nullopt;
  const auto with = [&](const Expr& arm) {
    Expr worked = node;
    worked.operands[at] = arm;
    return reduce(std::move(worked));
  };
  return select(choice.operands[0], with(choice.operands[1]), with(choice.operands[2]));
}

/// The constants in a sum are gathered at its end.
Expr Simplifier::reduceSum(Expr node) const {
  const bool adds = node.op == Op::Add;
  Expr a = node.operands[0];
  Expr b = node.operands[1];
  if (!adds && a.isConstant() && a.value != 0 && !b.isConstant()) return node;
  const std::int64_t offset = takeOffset(a) + (adds ? 1 : -1) * takeOffset(b);
  if (!std::in_range<Word>(offset) || !std::in_range<Word>(-offset)) return node;

  Expr rest = numberOf(0);
  if (isFalse(b)) {
    rest = std::move(a);
  } else if (isFalse(a)) {
    rest = adds ? std::move(b) : make(Op::Negate, kInt, {std::move(b)});
  } else if (adds || !areSame(a, b)) {
    rest = unreduced(node.op, kInt, std::move(a), std::move(b));
  }
  if (isFalse(rest)) return numberOf(static_cast<Word>(offset));
  if (offset == 0) return rest;
  return unreduced(offset > 0 ? Op::Add : Op::Subtract, kInt, std::move(rest),
                   numberOf(static_cast<Word>(std::abs(offset))));
}

Expr Simplifier::reduceComparison(Expr node) const {
  Expr& a = node.operands[0];
  Expr& b = node.operands[1];
  if (node.op == Op::Equal) return equal(std::move(a), std::move(b));
  if (node.op == Op::NotEqual) return negation(equal(std::move(a), std::move(b)));
  if (node.op == Op::Less) return negation(make(Op::GreaterEqual, kBool, std::move(node.operands)));
  if (node.op == Op::Greater) return negation(make(Op::LessEqual, kBool, std::move(node.operands)));

  const bool isAtLeast = node.op == Op::GreaterEqual;
  const Expr& high = isAtLeast ? a : b;
  const Expr& low = isAtLeast ? b : a;
  if (low.isConstant()) return atLeast(high, low.value);
  if (high.isConstant()) return negation(atLeast(low, std::int64_t{high.value} + 1));
  if (areSame(a, b)) return truthOf(true);
  // The words keep the author's order.
  return node;
}

Expr Simplifier::atLeast(Expr number, std::int64_t bound) const {
  bound -= takeOffset(number);
  if (number.isConstant() || !std::in_range<Word>(bound)) return truthOf(bound <= 0);
  if (const std::optional<Word> lowest = lowestOf(number); lowest && bound <= *lowest)
    return truthOf(true);

  std::vector<Expr>& parts = number.operands;
  if (hasConstantArm(number))
    return select(parts[0], atLeast(parts[1], bound), atLeast(parts[2], bound));
  if (number.op == Op::Max) return either(atLeast(parts[0], bound), atLeast(parts[1], bound));
  if (number.op == Op::Min) return both(atLeast(parts[0], bound), atLeast(parts[1], bound));
  if (number.op == Op::Negate) return negation(atLeast(parts[0], 1 - bound));
  if (number.op == Op::Subtract && parts[0].isConstant())
    return negation(atLeast(parts[1], parts[0].value - bound + 1));
  if (number.op == Op::Subtract && (bound == 0 || bound == 1))
    return make(bound == 0 ? Op::GreaterEqual : Op::Greater, kBool, std::move(parts));
  if (number.op == Op::Count && bound == 1) return make(Op::Has, kBool, std::move(parts));
  return unreduced(Op::GreaterEqual, kBool, std::move(number), numberOf(static_cast<Word>(bound)));
}

Expr Simplifier::equal(Expr a, Expr b) const {
  if (areSame(a, b)) return truthOf(true);
  if (a.type == model::kText && shown(a) && shown(b)) return truthOf(shown(a) == shown(b));
  if (isKnown(a) && isKnown(b)) return truthOf(false);
  if (a.isConstant()) std::swap(a, b);
  if (a.type == kBool) return select(std::move(a), b, negation(b));
  if (b.isConstant() && hasConstantArm(a))
    return select(a.operands[0], equal(a.operands[1], b), equal(a.operands[2], b));
  if (b.isConstant() && a.type == kInt) {
    const std::int64_t value = b.value - takeOffset(a);
    if (value == 0 && a.op == Op::Subtract) return equal(a.operands[0], a.operands[1]);
    const std::optional<Word> lowest = lowestOf(a);
    if (!std::in_range<Word>(value) || (lowest && value < *lowest)) return truthOf(false);
    if (lowest == value) return negation(atLeast(std::move(a), value + 1));
    b.value = static_cast<Word>(value);
  }
  return unreduced(Op::Equal, kBool, std::move(a), std::move(b));
}

}  // namespace ff::paper
