#pragma once

#include <antlr4-runtime.h>

#include "compiler/frontend/source/SourceRange.h"
#include "grammar/BookLexer.h"

namespace ff {

/// Which of the grammar's rules a line is parsed by.
enum class LineRule : std::uint8_t { Heading, Choice, Jump, Code, Field, Prose, Dice };

/// Shows the lexer a line folded as grammar/DiceLexer.g4 describes. Its indexes are the line's
/// bytes.
class FoldedLine final : public antlr4::CharStream {
 public:
  void load(Excerpt line);
  const Excerpt& line() const { return line_; }
  std::string_view folded() const { return folded_; }

  void consume() override { ++index_; }
  std::size_t LA(ssize_t distance) override;
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return index_; }
  void seek(std::size_t index) override { index_ = index; }
  std::size_t size() override { return folded_.size(); }
  std::string getSourceName() const override { return ""; }
  std::string getText(const antlr4::misc::Interval& interval) override;
  std::string toString() const override { return folded_; }

 private:
  Excerpt line_;
  std::string folded_;
  std::size_t index_ = 0;
};

/// ANTLR's own tokens cost several times as much as finding them does.
struct LineToken {
  std::size_t type = 0;
  Excerpt text;
};

class TabledSimulator;

/// The generated lexer, with the things that its grammar cannot say: where letters are dice, where
/// phrases begin, and the limits that keep the parser from overflowing its stack.
class LineLexer final : public grammar::BookLexer {
 public:
  explicit LineLexer(FoldedLine& input);

  void start(LineRule rule);
  /// Comments are tokens too, and the end of the line is an empty one. It throws only under
  /// `LineRule::Dice`, which has no comments.
  LineToken next();
  /// Skips comments, and throws a Diagnostic past a limit.
  LineToken nextForParser();
  std::size_t popMode() override;

 private:
  LineToken takeByGrammar();
  bool isAtDiceLetter();
  void chooseModeOutsideBook();
  bool namesSection() const;
  void enforceLimits(const LineToken& taken);

  FoldedLine& input_;
  /// The generated lexer owns it.
  TabledSimulator* simulator_;
  LineRule rule_ = LineRule::Code;
  std::size_t previous_ = 0;
  /// The types of the brackets that are open.
  std::vector<std::size_t> open_;
  std::size_t expressionTokens_ = 0;
};

[[noreturn]] void refuseLongExpression(SourceRange range);

}  // namespace ff
