#include "compiler/analysis/dice/Substitute.h"

#include <ranges>
#include <utility>

#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

Word valueOf(const std::string& name, SourceRange range, const NamedValues& values,
             Diagnostics& diagnostics) {
  if (const auto found = values.find(unicode::normalized(name)); found != values.end()) {
    return found->second;
  }
  const std::string_view quote = name.find(' ') != std::string::npos ? "\"" : "";
  diagnostics.report(Code::UnknownName, range, "`{}` has no value", name)
      .suggest(Speller(name).considerAll(std::views::keys(values)).guess(),
               fmt::format("give it one, like `--set {0}{1}=3{0}`", quote, name));
  return 0;
}

/// 2147483648 fits a Word only once it is negated.
void foldMinusSign(ast::Expr& expr) {
  const auto* unary = std::get_if<ast::Unary>(&expr.node);
  if (unary == nullptr) return;
  if (const auto* number = std::get_if<ast::Number>(&unary->operand->node)) {
    expr.node = ast::Number{-number->value};
  }
}

}  // namespace

void substitute(ast::Expr& expr, const NamedValues& values, Diagnostics& diagnostics) {
  const auto substituteIn = [&](const auto&... operands) {
    ((operands ? substitute(*operands, values, diagnostics) : void()), ...);
  };
  foldMinusSign(expr);
  if (const auto* ref = std::get_if<ast::NameRef>(&expr.node)) {
    expr.node = ast::Number{valueOf(ref->name, expr.range, values, diagnostics)};
  } else if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) {
    substituteIn(unary->operand);
  } else if (const auto* binary = std::get_if<ast::Binary>(&expr.node)) {
    substituteIn(binary->left, binary->right);
  } else if (const auto* dice = std::get_if<ast::Dice>(&expr.node)) {
    substituteIn(dice->count, dice->sides, dice->threshold);
  } else if (!std::in_range<Word>(std::get<ast::Number>(expr.node).value)) {
    diagnostics.report(Code::Limit, expr.range,
                       "a number must lie between -2147483648 and 2147483647; use a smaller one");
  }
}

}  // namespace ff
