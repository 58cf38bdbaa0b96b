#include "compiler/frontend/sema/Expressions.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/syntax/Tokens.h"
#include "runtime/support/Numbers.h"

namespace ff::sema {

using namespace model;

namespace {

Op opOf(ast::Operator op) {
  using enum ast::Operator;
  switch (op) {
    case Not: return Op::Not;
    case Add: return Op::Add;
    case Negate: return Op::Negate;
    case Subtract: return Op::Subtract;
    case Multiply: return Op::Multiply;
    case Divide: return Op::Divide;
    case Remainder: return Op::Remainder;
    case Higher: return Op::Max;
    case Lower: return Op::Min;
    case Equal: return Op::Equal;
    case NotEqual: return Op::NotEqual;
    case Less: return Op::Less;
    case LessEqual: return Op::LessEqual;
    case Greater: return Op::Greater;
    case GreaterEqual: return Op::GreaterEqual;
    case In:
    case NotIn: return Op::Contains;
    case And: return Op::And;
    case Or: break;
  }
  return Op::Or;
}

std::string_view adviceForMismatch(TypeId found, TypeId wanted) {
  if (found == kNothing) return "give the procedure a result, like `-> int`";
  if (found == kInt && wanted == kBool) return "compare it, as in `gold > 0`";
  if (found == kItem && wanted == kBool) return "test for it with `has()`";
  if (found == kItem && wanted == kInt) return "count it with `count()`";
  if (found == kInt && wanted == kSection)
    return "list where it can lead, as in `-> (here + 20) among 60, 70`";
  if (found == kText && wanted == kItem)
    return "declare it with `~ item`, and write its name without quotes";
  if (found == kText && (wanted == kInt || wanted == kBool || wanted == kSection))
    return "write it without quotes";
  if (found == kBool && wanted == kInt)
    return "write `1 if … else 0`, or join two comparisons with `and`";
  return wanted == kText ? R"(put it in a text, as in "{gold} coins")"
                         : "change the value, or the type that it must fit";
}

std::optional<Fix> fixForMismatch(const Book& book, const Expr& found, TypeId wanted) {
  const SourceRange range = found.range;
  if (found.type == kItem && wanted == kBool) return Fix::enclose(range, "has(", ")");
  if (found.type == kItem && wanted == kInt) return Fix::enclose(range, "count(", ")");
  if (found.type != kText || !found.isConstant()) return std::nullopt;
  const std::string word(book.text(found.value));
  const bool isQuotedWord =
      !word.empty() && leadingWordOf(word) == word && range.end - range.begin == word.size() + 2;
  const bool fits = wanted == kItem || wanted == kSection || (wanted == kInt && isDigits(word)) ||
                    (wanted == kBool && (word == "true" || word == "false"));
  return isQuotedWord && fits ? std::optional(Fix::replace(range, word)) : std::nullopt;
}

}  // namespace

Expr ExpressionChecker::infer(const ast::Expr& source, TypeId hint) {
  if (context_.expressionDepth > kMaxExpressionTokens) {
    return refuse(Code::Limit, source.range,
                  "too many long expressions wait for one another here; declare each before the "
                  "one that uses it");
  }
  ++context_.expressionDepth;
  std::optional<Expr> translated = inferTranslated(source, hint);
  const auto inferOwn = [&](const auto& node) { return inferNode(node, source.range, hint); };
  Expr result = translated ? std::move(*translated) : std::visit(inferOwn, source.node);
  --context_.expressionDepth;
  if (result.type == kUnknown) context_.noteFault();
  return result;
}

Expr ExpressionChecker::value(const ast::Expr& source, TypeId hint) {
  Expr result = infer(source, hint);
  if (result.type != kNothing) return result;
  return refuse(Code::TypeMismatch, result.range, "this call gives no value; {}",
                adviceForMismatch(kNothing, hint));
}

Expr ExpressionChecker::checkAfter(const ast::Expr& source, TypeId wanted) {
  return wanted == kUnknown && typeCertainty(source) == 0 ? unknown(source.range)
                                                          : check(source, wanted);
}

Expr ExpressionChecker::coerce(Expr expr, TypeId wanted) {
  if (expr.type == wanted || expr.type == kUnknown || wanted == kUnknown) return expr;
  const Type& from = book_.types[expr.type];
  const Type& to = book_.types[wanted];
  const SourceRange range = expr.range;
  if (from.isSet() && to.isList() && from.element() == to.element())
    return coerce(asList(std::move(expr)), wanted);
  if (from.isList() && to.isList() && from.element() == to.element()) {
    return make(Op::Resize, wanted, range, std::move(expr));
  }
  context_.diagnostics
      .report(Code::TypeMismatch, range, "this gives {}, but {} is needed here",
              book_.types.describe(expr.type), book_.types.describe(wanted))
      .suggest(std::nullopt, adviceForMismatch(expr.type, wanted))
      .offer(fixForMismatch(book_, expr, wanted));
  return unknown(range);
}

Expr ExpressionChecker::place(const ast::Expr& source) {
  // An enum's member may hide a library's variable, but cannot be assigned to.
  return asPlace(
      infer(source, std::holds_alternative<ast::NameRef>(source.node) ? kInt : kUnknown));
}

Expr ExpressionChecker::asPlace(Expr target) {
  const std::optional<VariableId> root = target.root();
  if (target.type == kUnknown || (root && book_.variables[*root].kind != Variable::Kind::Constant))
    return target;
  if (target.op == Op::Members) {
    return refuse(Code::NotAssignable, target.range,
                  "a set has no positions; add to it with `+=`, and take from it with `-=`");
  }
  if (target.op == Op::Fact) {
    return refuse(Code::NotAssignable, target.range,
                  "a fact never changes; keep what does in a `~ var`");
  }
  if (target.type == kItem && target.isConstant()) {
    return refuse(Code::NotAssignable, target.range,
                  "an item cannot be assigned to; use `give()` or `take()`");
  }
  return refuse(
      Code::NotAssignable, target.range,
      "this is not a variable, so it cannot be changed; declare one with `~ var` or `~ let`");
}

Expr ExpressionChecker::share(Expr target) {
  if (const std::optional<VariableId> root = target.root()) book_.variables[*root].isShared = true;
  return target;
}

Expr ExpressionChecker::list(const ast::Expr& source) {
  std::optional<Expr> members = membersOfEnum(source);
  return members ? std::move(*members) : asList(infer(source));
}

Expr ExpressionChecker::asList(Expr result) {
  if (const Type& set = book_.types[result.type]; set.isSet()) {
    const SourceRange range = result.range;
    return make(Op::Members, book_.types.listOf(set.element(), set.capacity), range,
                std::move(result));
  }
  if (result.type == kUnknown || book_.types[result.type].isList()) return result;
  return refuse(Code::TypeMismatch, result.range,
                "this gives {}, but a list is needed here; write one like `[1, 2]`, or in a `for` "
                "a range like `1..3`",
                book_.types.describe(result.type));
}

Expr ExpressionChecker::shown(const ast::Expr& source) {
  Expr result = value(source);
  const Type* type = &book_.types[result.type];
  while (type->isList()) type = &book_.types[type->element()];
  if (type->kind != TypeKind::Record) return result;
  return refuse(Code::TypeMismatch, source.range,
                "a whole `{}` cannot be shown; insert one of its fields, such as `.{}`", type->name,
                type->members.front());
}

std::optional<Word> ExpressionChecker::constantOf(const ast::Expr& source, TypeId wanted,
                                                  std::string_view role) {
  const Expr result = check(source, wanted);
  if (result.isConstant()) return result.value;
  if (result.type != kUnknown) refuseUnknowable(source.range, role);
  return std::nullopt;
}

Expr ExpressionChecker::refuseUnknowable(SourceRange range, std::string_view role) {
  return refuse(
      Code::NotConstant, range,
      "{} must be known before the game starts; use only plain values and constants made of them",
      role);
}

Expr ExpressionChecker::visited(Expr section, SourceRange range) {
  book_.asksAboutVisits = true;
  return make(Op::Greater, kBool, range, make(Op::Visits, kInt, range, std::move(section)),
              constant(kInt, 0, range));
}

// ---- Starting values

TypeId ExpressionChecker::withinLimits(TypeId type, SourceRange range) {
  if (book_.types[type].slots > kMaxStateSlots) {
    return refuse(Code::Limit, range,
                  "this would not fit in a game's state, which has at most 16 MiB; make its lists "
                  "shorter")
        .type;
  }
  if (book_.types[type].depth > kMaxNesting) {
    return refuse(Code::Limit, range,
                  "records and lists can be nested at most {} deep; flatten them", kMaxNesting)
        .type;
  }
  return type;
}

Expr ExpressionChecker::startingValue(const ast::Binding& binding, TypeId hint) {
  if (binding.type) {
    const TypeId declared = type(*binding.type);
    if (declared == kUnknown) return unknown(binding.name.range);
    Expr start =
        binding.value ? check(*binding.value, declared) : defaultOf(declared, binding.name.range);
    start.type = declared;
    return start;
  }
  return firstValue(*binding.value, hint);
}

Expr ExpressionChecker::firstValue(const ast::Expr& source, TypeId hint) {
  const auto* ref = std::get_if<ast::NameRef>(&source.node);
  const bool namesSection =
      ref != nullptr && !namesValue(ref->name) && context_.sections.contains(ref->name);
  return value(source, namesSection ? kSection : hint);
}

/// A record is made as if by its name and no arguments.
Expr ExpressionChecker::defaultOf(TypeId type, SourceRange range) {
  if (book_.types[type].isScalar()) return constant(type, 0, range);
  if (book_.types[type].kind != TypeKind::Record) return make(Op::Build, type, range);
  return inferNode(ast::Call{{book_.types[type].name, range}}, range, type);
}

// ---- Literals

Expr ExpressionChecker::inferNode(const ast::Number& number, SourceRange range, TypeId hint) {
  if (hint == kSection) return context_.sections.resolve({std::to_string(number.value), range});
  if (std::in_range<Word>(number.value))
    return constant(kInt, static_cast<Word>(number.value), range);
  return refuse(Code::Limit, range,
                "a number must lie between -2147483648 and 2147483647; use a smaller one");
}

Expr ExpressionChecker::inferNode(const ast::TextLiteral& literal, SourceRange range,
                                  TypeId /*hint*/) {
  return quoted(literal.text, range);
}

Expr ExpressionChecker::quoted(const ast::Text& words, SourceRange range) {
  std::optional<Expr> whole;
  for (const ast::TextPart& source : words) {
    if (source.words.size() > kMaxTextBytes)
      return refuse(Code::Limit, range, "a text can be at most 1 MiB long; write it as prose");
    Expr piece = source.insert ? shown(*source.insert) : text(source.words, range);
    if (piece.type == kUnknown) piece = text("", range);
    if (piece.type != kText) piece = make(Op::Show, kText, range, std::move(piece));
    whole = whole ? make(Op::Join, kText, range, std::move(*whole), std::move(piece))
                  : std::move(piece);
  }
  Expr result = whole ? std::move(*whole) : text("", range);
  // "{name}" is a copy of the variable, and cannot be assigned to.
  if (result.root()) result = make(Op::Join, kText, range, std::move(result), text("", range));
  result.range = range;
  return result;
}

Expr ExpressionChecker::inferNode(const ast::ListLiteral& literal, SourceRange range, TypeId hint) {
  if (book_.types[hint].isSet()) return setLiteral(literal, range, hint);
  const auto length = static_cast<Word>(literal.elements.size());
  const bool isHinted = book_.types[hint].isList();
  if (!isHinted && length == 0) {
    return refuse(
        Code::TypeMismatch, range,
        "the type of this empty list is not known; give its variable one, like `: list(int, 10)`");
  }

  TypeId element = isHinted ? book_.types[hint].element() : kUnknown;
  std::vector<Expr> parts;
  for (const ast::ExprPtr& source : literal.elements) {
    parts.push_back(coerce(value(*source, element), element));
    if (element == kUnknown) element = parts.back().type;
  }
  if (element == kUnknown) return unknown(range);
  if (isHinted && length > book_.types[hint].capacity) {
    return refuse(Code::TypeMismatch, range,
                  "this list has {} elements, but `{}` has room for {}; give it more", length,
                  book_.types[hint].name, book_.types[hint].capacity);
  }
  const TypeId type = withinLimits(isHinted ? hint : book_.types.listOf(element, length), range);
  if (type == kUnknown) return unknown(range);

  for (Word index = 0; index < length; ++index) {
    parts[index] = part(std::move(parts[index]), 1 + index * book_.types.slotsOf(element));
  }
  parts.push_back(part(constant(kInt, length, range), 0));
  return model::make(book_, Op::Build, type, range, std::move(parts));
}

Expr ExpressionChecker::part(Expr value, Word position) {
  const TypeId type = value.type;
  const SourceRange range = value.range;
  return model::make(book_, Op::Part, type, range, operandsOf(std::move(value)), position);
}

// ---- Operators

Expr ExpressionChecker::inferNode(const ast::Unary& unary, SourceRange range, TypeId /*hint*/) {
  if (unary.op == ast::Operator::Not)
    return make(Op::Not, kBool, range, check(*unary.operand, kBool));
  if (const auto* number = std::get_if<ast::Number>(&unary.operand->node)) {
    return inferNode(ast::Number{-number->value}, range, kInt);
  }
  return make(Op::Negate, kInt, range, check(*unary.operand, kInt));
}

Expr ExpressionChecker::inferNode(const ast::Binary& binary, SourceRange range, TypeId /*hint*/) {
  Op op = opOf(binary.op);
  if (op == Op::Contains) {
    Expr isIn = membership(*binary.left, *binary.right, range);
    return binary.op == ast::Operator::In ? isIn : make(Op::Not, kBool, range, std::move(isIn));
  }
  if (op == Op::Equal || op == Op::NotEqual) {
    return model::make(book_, op, kBool, range, alike(*binary.left, *binary.right, kUnknown));
  }
  TypeId operandType = op == Op::And || op == Op::Or ? kBool : kInt;
  std::vector<Expr> operands = operandsOf(infer(*binary.left, operandType));
  if (op == Op::Add && operands[0].type == kText) {
    op = Op::Join;
    operandType = kText;
  }
  // After an error on the left, `+` might have been meant for either numbers or texts.
  if (op == Op::Add && operands[0].type == kUnknown) operandType = kUnknown;
  operands[0] = coerce(std::move(operands[0]), operandType);
  operands.push_back(check(*binary.right, operandType));
  return model::make(book_, op, isComparison(op) ? kBool : operandType, range, std::move(operands));
}

Expr ExpressionChecker::inferNode(const ast::Conditional& conditional, SourceRange range,
                                  TypeId hint) {
  std::vector<Expr> operands = alike(*conditional.ifTrue, *conditional.ifFalse, hint);
  const TypeId type = operands.front().type;
  operands.insert(operands.begin(), check(*conditional.condition, kBool));
  return model::make(book_, Op::Choose, type, range, std::move(operands));
}

/// Two values of one type. The one that says more about itself settles how the other is read, so
/// that both `way_back == 40` and `40 == way_back` compare sections.
std::vector<Expr> ExpressionChecker::alike(const ast::Expr& left, const ast::Expr& right,
                                           TypeId hint) {
  const bool isRightFirst = hint == kUnknown && typeCertainty(right) > typeCertainty(left);
  const ast::Expr& firstSource = isRightFirst ? right : left;
  const ast::Expr& secondSource = isRightFirst ? left : right;
  const auto* firstName = std::get_if<ast::NameRef>(&firstSource.node);
  if (firstName != nullptr && firstName->name == "here" && typeCertainty(secondSource) == 0)
    hint = kSection;

  std::vector<Expr> both = operandsOf(value(firstSource, hint));
  both.push_back(both[0].type != kUnknown || typeCertainty(secondSource) > 0
                     ? value(secondSource, both[0].type)
                     : unknown(secondSource.range));
  const bool isSecondRoomier =
      book_.types[both[0].type].isList() &&
      book_.types[both[1].type].capacity > book_.types[both[0].type].capacity;
  const TypeId type = both[isSecondRoomier ? 1 : 0].type;
  for (Expr& each : both) each = coerce(std::move(each), type);
  if (isRightFirst) std::swap(both[0], both[1]);
  return both;
}

Expr ExpressionChecker::inferNode(const ast::Index& index, SourceRange range, TypeId /*hint*/) {
  std::vector<Expr> operands = operandsOf(list(*index.list));
  operands.push_back(check(*index.position, kInt));
  if (operands[0].type == kUnknown) return unknown(range);
  const TypeId element = book_.types[operands[0].type].element();
  return model::make(book_, Op::Element, element, range, std::move(operands));
}

Expr ExpressionChecker::inferNode(const ast::Dice& dice, SourceRange range, TypeId hint) {
  if (const auto* sides = std::get_if<ast::Number>(&dice.sides->node);
      sides != nullptr && hint == kSection && !dice.count) {
    return context_.sections.resolve({fmt::format("d{}", sides->value), range});
  }
  std::vector<Expr> operands;
  operands.push_back(dice.count ? check(*dice.count, kInt) : constant(kInt, 1, range));
  operands.push_back(check(*dice.sides, kInt));
  operands.push_back(dice.threshold ? check(*dice.threshold, kInt) : constant(kInt, 0, range));

  const auto knownOr0 = [](const Expr& expr) { return expr.isConstant() ? expr.value : 0; };
  const Roll roll{dice.rule, knownOr0(operands[0]), knownOr0(operands[1])};
  if (const std::optional<std::string> problem = roll.problem()) {
    return refuse(roll.count > kMaxDice || roll.sides > kMaxSides ? Code::Limit : Code::BadDice,
                  range, "{}; {}", *problem,
                  roll.count > kMaxDice ? "roll fewer" : "change the number of sides");
  }
  return model::make(book_, Op::Roll, kInt, range, std::move(operands),
                     static_cast<Word>(dice.rule));
}

}  // namespace ff::sema
