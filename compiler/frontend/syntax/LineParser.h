#pragma once

#include <memory>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/ProseBuilder.h"

namespace ff {

struct SyntaxError {
  Diagnostic diagnostic;
  /// What stands in for the line.
  ast::Broken broken;
};

template <typename Node>
using Parsed = std::variant<Node, SyntaxError>;

/// A `~` line, without its body. `elif` and `else` are branches, and `case` is an arm.
using CodeLine = std::variant<ast::Declaration, ast::Statement, ast::Branch, ast::Arm>;

/// Parses single lines by the rules of grammar/BookParser.g4. No ANTLR type gets past it.
class LineParser {
 public:
  LineParser();
  ~LineParser();
  LineParser(const LineParser&) = delete;
  LineParser& operator=(const LineParser&) = delete;

  /// Up to the title's colon.
  Parsed<ast::Section> heading(Excerpt line);
  /// Between the `*` and any closing jump.
  Parsed<ast::Choice> choice(Excerpt line);
  Parsed<ast::Jump> jump(Excerpt line);
  Parsed<CodeLine> code(Excerpt line);
  Parsed<ast::Binding> field(Excerpt line);
  /// For `readDiceExpression`.
  Parsed<ast::ExprPtr> dice(Excerpt line);
  /// Adds the line to `prose`.
  std::optional<SyntaxError> prose(Excerpt line, ProseBuilder& prose);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace ff
