#include "compiler/frontend/syntax/DiceReader.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using ast::Operator;

/// Finds what the book's grammar lets through, but has no meaning outside a book.
class DiceValidator {
 public:
  explicit DiceValidator(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  bool passes(const ast::ExprPtr& expr) {
    return !expr || std::visit([&](const auto& node) { return this->passes(node, expr->range); },
                               expr->node);
  }

 private:
  static bool passes(const ast::Number& /*number*/, SourceRange /*range*/) { return true; }

  bool passes(const ast::NameRef& ref, SourceRange range) {
    return !ref.name.empty() ||
           refuse(range, "these brackets are empty; put a name in them, like `[strength]`");
  }

  bool passes(const ast::Dice& dice, SourceRange /*range*/) {
    return passAll(dice.count, dice.sides, dice.threshold);
  }

  bool passes(const ast::Unary& unary, SourceRange range) {
    return unary.op == Operator::Negate ? passes(unary.operand) : refuseBookCode(range);
  }

  bool passes(const ast::Binary& binary, SourceRange range) {
    if (binary.op == Operator::And || binary.op == Operator::Or) return refuseBookCode(range);
    const auto* left = std::get_if<ast::Binary>(&binary.left->node);
    const bool isLeftBracketed = binary.left->range.begin != range.begin;
    if (isComparison(binary.op) && left != nullptr && isComparison(left->op) && !isLeftBracketed) {
      return refuse(range, "comparisons cannot be chained; make one at a time");
    }
    return passAll(binary.left, binary.right);
  }

  bool passes(const auto& /*other*/, SourceRange range) { return refuseBookCode(range); }

  /// Looks at every one, so that each error is reported.
  bool passAll(const auto&... operands) {
    return std::ranges::all_of(std::array{passes(operands)...}, std::identity{});
  }

  bool refuseBookCode(SourceRange range) {
    return refuse(range,
                  "this is not a dice expression; use only dice, numbers, names, arithmetic and "
                  "comparisons, with `h` and `l` for the higher and the lower of two");
  }

  bool refuse(SourceRange range, std::string_view message) {
    diagnostics_.report(Code::Syntax, range, "{}", message);
    return false;
  }

  Diagnostics& diagnostics_;
};

}  // namespace

ast::ExprPtr readDiceExpression(Excerpt text, LineParser& parser, Diagnostics& diagnostics) {
  if (unicode::trim(text.text).empty()) {
    diagnostics.report(Code::Syntax, text.range(),
                       "the expression is missing; write a number, or dice like `2d6+3`");
    return nullptr;
  }
  Parsed<ast::ExprPtr> parsed = parser.dice(text);
  if (auto* error = std::get_if<SyntaxError>(&parsed)) {
    // A book's advice on a limit is `~ let`, which cannot be followed here.
    if (std::string& message = error->diagnostic.message; error->diagnostic.code == Code::Limit) {
      message = message.substr(0, message.find(';')) + "; simplify it";
    }
    diagnostics.add(std::move(error->diagnostic));
    return nullptr;
  }
  auto& expr = std::get<ast::ExprPtr>(parsed);
  return DiceValidator(diagnostics).passes(expr) ? std::move(expr) : nullptr;
}

bool isComparison(Operator op) { return op >= Operator::Equal && op <= Operator::GreaterEqual; }

}  // namespace ff
