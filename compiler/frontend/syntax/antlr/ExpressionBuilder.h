#pragma once

#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/ProseBuilder.h"
#include "compiler/frontend/syntax/antlr/LineLexer.h"
#include "grammar/BookParser.h"

namespace ff {

/// Null unless the tree is of that alternative. A `dynamic_cast` that fails costs far more.
template <typename Alternative>
Alternative* as(antlr4::ParserRuleContext* tree) {
  return typeid(*tree) == typeid(Alternative) ? static_cast<Alternative*>(tree) : nullptr;
}

/// The source of the tokens from `first` to `last`. The end of the line is empty.
Excerpt excerptOf(const Excerpt& line, const antlr4::Token& first, const antlr4::Token& last);

/// Turns ANTLR's tree for expressions, texts and names into ours. Like LineBuilder, it throws a
/// Diagnostic at what the grammar lets through but the language does not.
class ExpressionBuilder {
 public:
  using Tree = grammar::BookParser;

  explicit ExpressionBuilder(Excerpt line) : line_(line) {}

  /// Null for null.
  ast::ExprPtr expression(Tree::ExpressionContext* tree) const;
  ast::ExprPtr reference(Tree::ReferenceContext* tree) const;
  ast::ExprPtr quoted(Tree::QuotedContext* tree) const;
  ast::Text quotedText(Tree::QuotedContext* tree) const;
  /// For a text that can hold no insert.
  ast::Name quotedName(Tree::QuotedContext* tree) const;
  /// The same for a file's path, in which a backslash stands for `/`.
  ast::Name quotedPath(Tree::QuotedContext* tree) const;
  void prose(Tree::TextContext* tree, ProseBuilder& prose) const;

  ast::Name name(antlr4::ParserRuleContext* tree) const { return nameOf(excerpt(tree)); }
  ast::Name name(const antlr4::Token* token) const { return nameOf(excerpt(token)); }

  Excerpt excerpt(antlr4::ParserRuleContext* tree) const {
    return excerptOf(line_, *tree->start, *tree->stop);
  }
  Excerpt excerpt(const antlr4::Token* token) const { return excerptOf(line_, *token, *token); }
  SourceRange range(antlr4::ParserRuleContext* tree) const { return excerpt(tree).range(); }

 private:
  static ast::Name nameOf(Excerpt excerpt) {
    return {ast::sectionNameOf(excerpt.text), excerpt.range()};
  }

  void addText(Tree::TextContext* tree, ProseBuilder& text, bool isQuoted) const;
  ast::ExprPtr insert(Tree::InsertContext* tree, bool isQuoted) const;
  ast::ExprPtr list(Tree::ListExpressionContext* tree) const;
  ast::ExprPtr withAccessors(ast::ExprPtr owner,
                             const std::vector<Tree::AccessorContext*>& accessors) const;
  ast::ExprPtr dice(Tree::DiceContext* tree) const;
  ast::ExprPtr diceTerm(Tree::DiceTermContext* tree) const;
  ast::ExprPtr quantity(Tree::QuantityContext* tree) const;
  void refuseSpaceAfter(const antlr4::Token* letter) const;

  Excerpt line_;
};

}  // namespace ff
