#include "compiler/frontend/syntax/antlr/ExpressionBuilder.h"

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Limits.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using ast::ExprPtr;
using ast::makeExpr;
using ast::Operator;
using Tree = ExpressionBuilder::Tree;

Operator binaryOperatorOf(const antlr4::Token* token) {
  switch (token->getType()) {
    case Tree::PLUS: return Operator::Add;
    case Tree::MINUS: return Operator::Subtract;
    case Tree::STAR: return Operator::Multiply;
    case Tree::SLASH: return Operator::Divide;
    case Tree::PERCENT: return Operator::Remainder;
    case Tree::HIGHER: return Operator::Higher;
    case Tree::LOWER: return Operator::Lower;
    case Tree::EQUAL: return Operator::Equal;
    case Tree::NOT_EQUAL: return Operator::NotEqual;
    case Tree::LESS: return Operator::Less;
    case Tree::LESS_EQUAL: return Operator::LessEqual;
    case Tree::GREATER: return Operator::Greater;
    case Tree::GREATER_EQUAL: return Operator::GreaterEqual;
    case Tree::IN: return Operator::In;
    case Tree::NOT: return Operator::NotIn;
    case Tree::AND: return Operator::And;
    default: return Operator::Or;
  }
}

DiceRule diceRuleOf(const antlr4::Token* token) {
  switch (token != nullptr ? token->getType() : 0) {
    case Tree::EXPLODING_DIE: return DiceRule::Exploding;
    case Tree::AT_LEAST: return DiceRule::AtLeast;
    case Tree::AT_MOST: return DiceRule::AtMost;
    case Tree::KEEP_HIGHEST: return DiceRule::KeepHighest;
    case Tree::KEEP_LOWEST: return DiceRule::KeepLowest;
    default: return DiceRule::Sum;
  }
}

}  // namespace

Excerpt excerptOf(const Excerpt& line, const antlr4::Token& first, const antlr4::Token& last) {
  const std::size_t start = std::min(first.getStartIndex(), line.text.size());
  return line.slice(start, std::max(last.getStopIndex() + 1, start) - start);
}

ExprPtr ExpressionBuilder::expression(Tree::ExpressionContext* tree) const {
  if (tree == nullptr) return nullptr;
  if (tree->stop->getTokenIndex() - tree->start->getTokenIndex() >= kMaxExpressionTokens) {
    refuseLongExpression(range(tree));
  }
  if (auto* term = as<Tree::DiceExpressionContext>(tree)) return dice(term->dice());
  if (auto* named = as<Tree::ReferenceExpressionContext>(tree))
    return reference(named->reference());
  if (auto* text = as<Tree::TextExpressionContext>(tree)) return quoted(text->quoted());
  if (auto* elements = as<Tree::ListExpressionContext>(tree)) return list(elements);
  if (auto* unary = as<Tree::UnaryExpressionContext>(tree)) {
    const Operator op = unary->op->getType() == Tree::NOT ? Operator::Not : Operator::Negate;
    return makeExpr(range(tree), ast::Unary{op, expression(unary->expression())});
  }
  const auto operand = [&](std::size_t index) {
    return expression(tree->getRuleContext<Tree::ExpressionContext>(index));
  };
  if (auto* binary = as<Tree::BinaryExpressionContext>(tree)) {
    return makeExpr(range(tree), ast::Binary{binaryOperatorOf(binary->op), operand(0), operand(1)});
  }
  return makeExpr(range(tree), ast::Conditional{operand(0), operand(1), operand(2)});
}

ExprPtr ExpressionBuilder::reference(Tree::ReferenceContext* tree) const {
  ast::Name head = name(tree->name());
  const SourceRange headRange = head.range;
  if (tree->arguments() == nullptr) {
    return withAccessors(makeExpr(headRange, ast::NameRef{std::move(head.text)}), tree->accessor());
  }
  ast::Call call{std::move(head)};
  for (Tree::ArgumentContext* argument : tree->arguments()->argument()) {
    call.arguments.push_back(
        {argument->name() != nullptr ? std::optional(name(argument->name())) : std::nullopt,
         expression(argument->expression())});
  }
  return withAccessors(makeExpr({headRange.begin, range(tree->arguments()).end}, std::move(call)),
                       tree->accessor());
}

ExprPtr ExpressionBuilder::list(Tree::ListExpressionContext* tree) const {
  ast::ListLiteral literal;
  for (Tree::ExpressionContext* element : tree->expression())
    literal.elements.push_back(expression(element));
  const SourceRange whole =
      excerptOf(line_, *tree->start, *tree->CLOSE_BRACKET()->getSymbol()).range();
  return withAccessors(makeExpr(whole, std::move(literal)), tree->accessor());
}

ExprPtr ExpressionBuilder::withAccessors(
    ExprPtr owner, const std::vector<Tree::AccessorContext*>& accessors) const {
  for (Tree::AccessorContext* accessor : accessors) {
    const SourceRange whole{owner->range.begin, range(accessor).end};
    owner = accessor->name() != nullptr
                ? makeExpr(whole, ast::Member{std::move(owner), name(accessor->name())})
                : makeExpr(whole, ast::Index{std::move(owner), expression(accessor->expression())});
  }
  return owner;
}

// ---- Dice

ExprPtr ExpressionBuilder::dice(Tree::DiceContext* tree) const {
  const std::vector<Tree::DiceTermContext*> terms = tree->diceTerm();
  ExprPtr result = diceTerm(terms.front());
  for (std::size_t i = 1; i < terms.size(); ++i) {
    refuseSpaceAfter(tree->picks[i - 1]);
    result = makeExpr(
        {range(tree).begin, range(terms[i]).end},
        ast::Binary{binaryOperatorOf(tree->picks[i - 1]), std::move(result), diceTerm(terms[i])});
  }
  return result;
}

ExprPtr ExpressionBuilder::diceTerm(Tree::DiceTermContext* tree) const {
  Tree::RollContext* roll = tree->roll();
  if (roll == nullptr) return quantity(tree->count);
  if (tree->count != nullptr && range(tree->count).end != range(roll).begin)
    refuseSpaceAfter(tree->count->stop);
  refuseSpaceAfter(roll->start);
  if (roll->rule_ != nullptr) refuseSpaceAfter(roll->rule_);
  return makeExpr(range(tree), ast::Dice{diceRuleOf(roll->rule_), quantity(tree->count),
                                         quantity(roll->sides), quantity(roll->threshold)});
}

ExprPtr ExpressionBuilder::quantity(Tree::QuantityContext* tree) const {
  if (tree == nullptr) return nullptr;
  if (tree->KEYWORD() != nullptr) {
    const std::string_view bracketed = excerpt(tree).text;
    const std::string_view words = unicode::trim(bracketed.substr(1, bracketed.size() - 2));
    return makeExpr(range(tree), ast::NameRef{std::string(words)});
  }
  if (tree->NUMBER() == nullptr) return expression(tree->expression());
  // The checker reports a number that is too large, however large it is.
  const auto value = parseInteger<std::int64_t>(excerpt(tree).text);
  return makeExpr(range(tree),
                  ast::Number{value.value_or(std::numeric_limits<std::int64_t>::max())});
}

void ExpressionBuilder::refuseSpaceAfter(const antlr4::Token* letter) const {
  const Excerpt rest = line_.slice(letter->getStopIndex() + 1);
  if (unicode::isBlank(unicode::first(rest.text).code)) {
    Diagnostic error(Code::Syntax, excerpt(letter).range(),
                     "dice are written without spaces, like `3d6`; remove the space");
    error.offer(Fix::remove({rest.offset, rest.narrowedTo(unicode::trimStart(rest.text)).offset}));
    throw Diagnostic(std::move(error));
  }
}

// ---- Texts

ExprPtr ExpressionBuilder::quoted(Tree::QuotedContext* tree) const {
  return tree != nullptr ? makeExpr(range(tree), ast::TextLiteral{quotedText(tree)}) : nullptr;
}

ast::Text ExpressionBuilder::quotedText(Tree::QuotedContext* tree) const {
  ProseBuilder text;
  addText(tree->text(), text, true);
  return text.finish();
}

ast::Name ExpressionBuilder::quotedName(Tree::QuotedContext* tree) const {
  ast::Name result{"", range(tree)};
  for (const ast::TextPart& part : quotedText(tree)) {
    if (part.insert) {
      throw Diagnostic(Code::Syntax, part.insert->range,
                       R"(no value can be inserted here; write `\{{` for a plain brace)");
    }
    result.text += part.words;
  }
  return result;
}

ast::Name ExpressionBuilder::quotedPath(Tree::QuotedContext* tree) const {
  ast::Name path{"", quotedName(tree).range};
  for (antlr4::tree::ParseTree* child : tree->text()->children) {
    const std::string_view part =
        excerpt(static_cast<antlr4::tree::TerminalNode*>(child)->getSymbol()).text;
    if (!part.starts_with('\\')) {
      path.text += part;
      continue;
    }
    if (part != R"(\")" && part != R"(\{)" && part != R"(\})") path.text += '/';
    if (part != R"(\\)") path.text += part.substr(1);
  }
  return path;
}

void ExpressionBuilder::prose(Tree::TextContext* tree, ProseBuilder& prose) const {
  addText(tree, prose, false);
}

ExprPtr ExpressionBuilder::insert(Tree::InsertContext* tree, bool isQuoted) const {
  ExprPtr head = expression(tree->expression());
  if (tree->COLON() == nullptr) return head;
  const SourceRange inside{head->range.begin, range(tree).end - 1};
  ast::Phrases varying{std::move(head)};
  for (Tree::TextContext* words : tree->text()) {
    ProseBuilder builder;
    addText(words, builder, isQuoted);
    builder.trimEnd();
    ast::Text& phrase = varying.phrases.emplace_back(builder.finish());
    if (phrase.empty() || phrase.front().insert) continue;
    phrase.front().words = std::string(unicode::trimStart(phrase.front().words));
    if (phrase.front().words.empty()) phrase.erase(phrase.begin());
  }
  return makeExpr(inside, std::move(varying));
}

void ExpressionBuilder::addText(Tree::TextContext* tree, ProseBuilder& text, bool isQuoted) const {
  for (antlr4::tree::ParseTree* child : tree->children) {
    if (auto* inserted = dynamic_cast<Tree::InsertContext*>(child)) {
      text.addInsert(insert(inserted, isQuoted));
      continue;
    }
    const antlr4::Token* token = static_cast<antlr4::tree::TerminalNode*>(child)->getSymbol();
    const std::string_view words = excerpt(token).text;
    if (token->getType() == Tree::TEXT) {
      isQuoted ? text.addPlain(words) : text.addMarkedUp(words);
    } else if (token->getType() != Tree::ESCAPE) {
      continue;
    } else if (words.size() == 1) {
      text.addLineBreak();
    } else if (isQuoted && words == R"(\n)") {
      text.addPlain("\n");
    } else {
      // The token holds only the first byte of the escaped character.
      const char32_t escaped = unicode::first(line_.text.substr(token->getStartIndex() + 1)).code;
      text.addPlain(unicode::isPunctuation(escaped) ? words.substr(1) : words);
    }
  }
}

}  // namespace ff
