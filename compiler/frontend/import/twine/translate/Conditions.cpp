#include "compiler/frontend/import/twine/translate/ExpressionWriter.h"

namespace ff::twine {
namespace {

bool holdsFor(Op order, std::int64_t left, std::int64_t right) {
  if (left == right) return order == Op::LessEqual || order == Op::GreaterEqual;
  return (left < right) == (order == Op::Less || order == Op::LessEqual);
}

bool canBeEqual(Type a, Type b, bool isLoose) {
  const auto isName = [](Type type) { return type.isSpelled() || type.is(Type::Passage); };
  if (a == b || (isName(a) && isName(b))) return true;
  return !a.isList && !b.isList && (isLoose || a.base == Type::Mixed || b.base == Type::Mixed);
}

bool isFlag(const Expr& expr) {
  return (expr.op == Op::Boolean || expr.op == Op::Number) &&
         (expr.number == 0 || expr.number == 1);
}

/// JavaScript's `==` takes `true` for 1, and `false` for 0.
Expr spellingsOfFlag(const Expr& flag) {
  return make(Op::Array, textOf(std::to_string(flag.number)),
              textOf(flag.number == 1 ? "true" : "false"));
}

ast::Operator operatorFor(Op order) {
  switch (order) {
    case Op::Less: return ast::Operator::Less;
    case Op::LessEqual: return ast::Operator::LessEqual;
    case Op::Greater: return ast::Operator::Greater;
    default: return ast::Operator::GreaterEqual;
  }
}

}  // namespace

using ast::ExprPtr;
using ast::Operator;

ExprPtr ExpressionWriter::condition(const Expr& expr) {
  if (expr.op == Op::And || expr.op == Op::Or) return logic(expr);
  if (expr.op == Op::Undefined) return at_.name("false");
  return truthOf(value(expr.op == Op::Attached ? expr[0] : expr));
}

bool ExpressionWriter::canHide(const Expr& variable) {
  const Type type = variables_[variable.text].type;
  return type.is(Type::Boolean) || type.is(Type::Mixed);
}

ExprPtr ExpressionWriter::truthOf(Value value) {
  const Type type = value.type;
  if (type.is(Type::Boolean)) return std::move(value.code);
  if (type.is(Type::Mixed) && format_ == Format::Harlowe)
    return at_.binary(std::move(value.code), Operator::Equal, at_.text("true"));
  // In Harlowe, `$a is $b or $c` compares `$a` with `$c` if that is no boolean.
  if (type.isList || type.base == Type::Style || format_ == Format::Harlowe) throw Untranslatable();
  if (type.base != Type::Mixed)
    return at_.binary(std::move(value.code), Operator::NotEqual, defaultOf(type));
  const Expr falsehoods = make(Op::Array, textOf(""), textOf("0"), textOf("false"));
  return negation(at_.call("contains", array(falsehoods).code, std::move(value.code)));
}

ExprPtr ExpressionWriter::negation(ExprPtr condition) const {
  auto* binary = std::get_if<ast::Binary>(&condition->node);
  if (binary != nullptr && (binary->op == Operator::Equal || binary->op == Operator::NotEqual)) {
    binary->op = binary->op == Operator::Equal ? Operator::NotEqual : Operator::Equal;
    return condition;
  }
  auto* unary = std::get_if<ast::Unary>(&condition->node);
  return unary != nullptr ? std::move(unary->operand) : at_.negation(std::move(condition));
}

ExprPtr ExpressionWriter::logic(const Expr& expr) {
  ExprPtr left = condition(expr[0]);
  if (expr.op == Op::Not) return negation(std::move(left));
  return at_.binary(std::move(left), expr.op == Op::And ? Operator::And : Operator::Or,
                    condition(expr[1]));
}

/// A variable that has not been set is 0 in Harlowe and `undefined` in SugarCube, which is not
/// always equal to the same things as the default of its type.
ExprPtr ExpressionWriter::equality(const Expr& expr) {
  const bool isSwapped =
      expr[0].isLiteral() || expr[0].op == Op::Undefined || expr[0].op == Op::Passage;
  const Expr& subject = expr[isSwapped ? 1 : 0];
  const Expr& other = expr[isSwapped ? 0 : 1];
  if (other.op == Op::Undefined) {
    if (subject.op == Op::Variable) return negation(isSet(subject));
    if (!subject.isLiteral() && subject.op != Op::Undefined) throw Untranslatable();
    return value(booleanOf(subject.op == Op::Undefined)).code;
  }

  const bool ignoresCase =
      changesCase(subject) || (subject.op == Op::Variable && variables_[subject.text].ignoresCase);
  if (ignoresCase) {
    ExprPtr typed = valueAs(asTyped(subject), {Type::Text});
    return at_.call("matches", std::move(typed), valueAs(asTyped(other), {Type::Text}));
  }

  if (expr.op == Op::LooseEqual && isFlag(other) && typeOf(subject).is(Type::Mixed))
    return at_.call("contains", array(spellingsOfFlag(other)).code, value(subject).code);

  ExprPtr test = equalityOfValues(subject, other, expr.op == Op::LooseEqual);
  if (subject.op != Op::Variable || !other.isLiteral() || other.number != 0 || !other.text.empty())
    return test;
  const Type type = typeOf(subject);
  const bool holdsIfUnset = format_ == Format::Harlowe && other.op == Op::Number;
  const Type spelled = format_ == Format::Harlowe ? Type{Type::Number} : Type{Type::Text};
  const bool holdsForDefault = (type.is(Type::Mixed) ? spelled : type) == typeOf(other) ||
                               (expr.op == Op::LooseEqual && !type.isSpelled());
  if (holdsIfUnset == holdsForDefault || !variables_.mayBeUnset(subject.text)) return test;
  if (holdsIfUnset) return negation(isSet(subject));
  return at_.binary(isSet(subject), Operator::And, std::move(test));
}

ExprPtr ExpressionWriter::equalityOfValues(const Expr& left, const Expr& right, bool isLoose) {
  const std::size_t mentions = variables_.mentions.size();
  Value a = value(left);
  if (a.type.is(Type::Boolean) && right.op == Op::Boolean)
    return right.number != 0 ? std::move(a.code) : negation(std::move(a.code));
  if (a.type.is(Type::Passage) && isWrittenName(right) &&
      (right.text.empty() || names_.ofSection(right.text)))
    return at_.binary(std::move(a.code), Operator::Equal, section(right.text));

  Value b = value(right);
  if (a.type.base == Type::Style || b.type.base == Type::Style) throw Untranslatable();

  if (a.type.isList && b.type.base == Type::None)
    return at_.binary(at_.call("len", std::move(a.code)), Operator::Equal, at_.number(0));
  if (a.type.base == Type::None) throw Untranslatable();
  if (!canBeEqual(a.type, b.type, isLoose)) {
    if (isLoose || !isPure(left) || !isPure(right)) throw Untranslatable();
    variables_.mentions.resize(mentions);
    return at_.name("false");
  }
  if (a.type.is(Type::Boolean) && right.op == Op::Number &&
      (right.number == 0 || right.number == 1))
    return right.number != 0 ? std::move(a.code) : negation(std::move(a.code));
  if (a.type.is(Type::Number) && right.op == Op::Boolean)
    return at_.binary(std::move(a.code), Operator::Equal, at_.number(right.number));
  const Type common = a.type == b.type ? a.type : Type{Type::Mixed};
  ExprPtr first = convert(std::move(a), common);
  return at_.binary(std::move(first), Operator::Equal, convert(std::move(b), common));
}

ExprPtr ExpressionWriter::order(const Expr& expr) {
  ExprPtr left = number(expr[0]);
  auto* visits = expr[0].op == Op::Visits ? std::get_if<ast::Call>(&left->node) : nullptr;
  if (visits != nullptr && expr.op == Op::Greater && expr[1] == numberOf(0)) {
    visits->callee.text = "visited";
    return left;
  }
  ExprPtr test = at_.binary(std::move(left), operatorFor(expr.op), number(expr[1]));
  // `undefined` is neither less nor more than anything.
  const bool dependsOnBeingSet = format_ == Format::SugarCube && expr[0].op == Op::Variable &&
                                 expr[1].op == Op::Number && holdsFor(expr.op, 0, expr[1].number) &&
                                 variables_.mayBeUnset(expr[0].text);
  return dependsOnBeingSet ? at_.binary(isSet(expr[0]), Operator::And, std::move(test))
                           : std::move(test);
}

}  // namespace ff::twine
