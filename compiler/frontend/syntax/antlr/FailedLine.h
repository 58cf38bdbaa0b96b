#pragma once

#include <span>

#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/antlr/LineLexer.h"

namespace ff {

/// The tokens of a line that the parser gave up on. An index past them is the end of the line.
struct FailedLine {
  static constexpr std::size_t kEnd = antlr4::Token::EOF;

  LineRule rule;
  Excerpt line;
  /// They end with the end of the line, unless a limit stopped the lexer.
  std::span<const LineToken> tokens;

  std::size_t type(std::size_t index) const;
  Excerpt excerpt(std::size_t index) const { return excerpt(index, index); }
  Excerpt excerpt(std::size_t first, std::size_t last) const;
  std::string_view text(std::size_t index) const { return excerpt(index).text; }
  /// The text in lower case.
  std::string word(std::size_t index) const;
  /// A name, a keyword or a number.
  bool isWord(std::size_t index) const;

  /// The brackets and quotes that are open just before token `end`, outermost first.
  std::vector<std::size_t> openBefore(std::size_t end) const;
  /// The bracket of the choice's option, or the brace of the insert, that holds a token.
  std::optional<std::size_t> enclosing(std::size_t index, std::size_t bracketType) const;

  /// What stands in for the line: all that it may have been meant to declare.
  ast::Broken salvage() const;
};

}  // namespace ff
