#pragma once

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Makes the nodes that stand for one place in a foreign file, in the shapes that the book parser
/// would give them.
class AstBuilder {
 public:
  explicit AstBuilder(SourceRange range) : range_(range) {}

  // ---- Expressions

  ast::ExprPtr number(std::int64_t value) const;
  ast::ExprPtr name(std::string name) const;
  ast::ExprPtr text(std::string words) const;
  ast::ExprPtr dice(int count, int sides) const;
  ast::ExprPtr negation(ast::ExprPtr condition) const;
  ast::ExprPtr binary(ast::ExprPtr left, ast::Operator op, ast::ExprPtr right) const;
  ast::Argument named(std::string name, ast::ExprPtr value) const;

  /// Each argument is an expression, or is `named`.
  template <typename... Arguments>
  ast::ExprPtr call(std::string callee, Arguments... arguments) const {
    ast::Call call{{std::move(callee), range_}};
    (call.arguments.push_back(asArgument(std::move(arguments))), ...);
    return ast::makeExpr(range_, std::move(call));
  }

  // ---- Statements

  template <typename Node>
  ast::Statement statement(Node node) const {
    return {range_, std::move(node)};
  }

  /// A call on a line of its own.
  template <typename... Arguments>
  ast::Statement run(std::string callee, Arguments... arguments) const {
    return statement(ast::Evaluate{call(std::move(callee), std::move(arguments)...)});
  }

  ast::Statement let(std::string variable, ast::ExprPtr value) const;
  ast::Statement assign(std::string variable, ast::ExprPtr value) const;
  /// `+=`, or `-=` for an amount below 0.
  ast::Statement adjust(std::string variable, std::int64_t amount) const;
  ast::Statement jump(ast::Target target) const;
  ast::Statement finish(Outcome outcome) const;
  /// `ifTrue` is not empty. There is no `else` if `ifFalse` is.
  ast::Statement branch(ast::ExprPtr condition, ast::Block ifTrue, ast::Block ifFalse = {}) const;
  /// Plain text, in which blank lines part paragraphs and other line breaks are kept.
  ast::Block paragraphs(std::string_view text) const;

  // ---- Declarations

  template <typename Node>
  ast::Declaration declaration(Node node) const {
    return {range_, std::move(node)};
  }

  /// With a `type`, the declaration spells it out.
  ast::Declaration global(ast::Global::Kind kind, std::string name, ast::ExprPtr value,
                          std::string type = "") const;

 private:
  static ast::Argument asArgument(ast::Argument argument) { return argument; }
  static ast::Argument asArgument(ast::ExprPtr value) { return {std::nullopt, std::move(value)}; }

  SourceRange range_;
};

ast::Text plainText(std::string words);

void append(ast::Block& block, ast::Statement statement);
void append(ast::Block& block, ast::Block more);

/// Statements and blocks, one after another.
template <typename... Parts>
ast::Block blockOf(Parts... parts) {
  ast::Block block;
  (append(block, std::move(parts)), ...);
  return block;
}

}  // namespace ff
