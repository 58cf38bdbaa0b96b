#include "compiler/frontend/import/AstBuilder.h"

#include <utility>

#include "compiler/frontend/source/LineBreaks.h"
#include "runtime/support/Unicode.h"

namespace ff {

using ast::ExprPtr;
using ast::Operator;
using ast::Statement;

ExprPtr AstBuilder::number(std::int64_t value) const {
  ExprPtr magnitude = ast::makeExpr(range_, ast::Number{std::abs(value)});
  if (value >= 0) return magnitude;
  return ast::makeExpr(range_, ast::Unary{Operator::Negate, std::move(magnitude)});
}

ExprPtr AstBuilder::name(std::string name) const {
  return ast::makeExpr(range_, ast::NameRef{std::move(name)});
}

ExprPtr AstBuilder::text(std::string words) const {
  return ast::makeExpr(range_, ast::TextLiteral{plainText(std::move(words))});
}

ExprPtr AstBuilder::dice(int count, int sides) const {
  return ast::makeExpr(range_, ast::Dice{DiceRule::Sum, number(count), number(sides)});
}

ExprPtr AstBuilder::negation(ExprPtr condition) const {
  return ast::makeExpr(range_, ast::Unary{Operator::Not, std::move(condition)});
}

ExprPtr AstBuilder::binary(ExprPtr left, Operator op, ExprPtr right) const {
  return ast::makeExpr(range_, ast::Binary{op, std::move(left), std::move(right)});
}

ast::Argument AstBuilder::named(std::string name, ExprPtr value) const {
  return {ast::Name{std::move(name), range_}, std::move(value)};
}

Statement AstBuilder::let(std::string variable, ExprPtr value) const {
  return statement(ast::Let{{.name = {std::move(variable), range_}, .value = std::move(value)}});
}

Statement AstBuilder::assign(std::string variable, ExprPtr value) const {
  return statement(ast::Assign{name(std::move(variable)), std::nullopt, std::move(value)});
}

Statement AstBuilder::adjust(std::string variable, std::int64_t amount) const {
  const Operator op = amount < 0 ? Operator::Subtract : Operator::Add;
  return statement(ast::Assign{name(std::move(variable)), op, number(std::abs(amount))});
}

Statement AstBuilder::jump(ast::Target target) const {
  return statement(ast::Jump{std::move(target)});
}

Statement AstBuilder::finish(Outcome outcome) const { return statement(ast::Finish{outcome}); }

Statement AstBuilder::branch(ExprPtr condition, ast::Block ifTrue, ast::Block ifFalse) const {
  ast::If chain;
  chain.branches.push_back({std::move(condition), std::move(ifTrue)});
  if (!ifFalse.empty()) chain.branches.push_back({nullptr, std::move(ifFalse)});
  return statement(std::move(chain));
}

ast::Block AstBuilder::paragraphs(std::string_view text) const {
  ast::Block block;
  std::string words;
  while (!text.empty()) {
    const std::string_view line = unicode::trim(text.substr(0, findLineBreak(text)));
    text.remove_prefix(findLineBreak(text));
    text.remove_prefix(lengthOfLineBreak(text));
    if (!line.empty()) words += (words.empty() ? "" : "\n") + unicode::printable(line);
    if (!words.empty() && (line.empty() || text.empty())) {
      block.push_back(
          statement(ast::Paragraph{Layout::Prose, plainText(std::exchange(words, ""))}));
    }
  }
  return block;
}

ast::Declaration AstBuilder::global(ast::Global::Kind kind, std::string name, ExprPtr value,
                                    std::string type) const {
  ast::Binding binding{.name = {std::move(name), range_}, .value = std::move(value)};
  if (!type.empty())
    binding.type = std::make_unique<ast::Type>(ast::Type{{std::move(type), range_}});
  return declaration(ast::Global{kind, std::move(binding)});
}

ast::Text plainText(std::string words) {
  ast::Text text;
  if (!words.empty()) text.push_back({std::move(words)});
  return text;
}

void append(ast::Block& block, Statement statement) { block.push_back(std::move(statement)); }

void append(ast::Block& block, ast::Block more) {
  std::ranges::move(more, std::back_inserter(block));
}

}  // namespace ff
