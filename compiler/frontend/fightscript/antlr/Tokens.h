#pragma once

#include <antlr4-runtime.h>

#include "compiler/frontend/source/Diagnostics.h"
#include "grammar/FightScriptLexer.h"

namespace ff::fight {

using Lexer = grammar::FightScriptLexer;

enum class Level : std::uint8_t { Trigger, Event, Condition, Action };

/// One line of a script, cut into tokens.
struct TokenLine {
  /// Tabs and plain spaces.
  std::string indent;
  std::vector<const antlr4::Token*> words;
  const antlr4::Token* comment = nullptr;
  /// Where it starts in the script.
  std::size_t start = 0;

  Level level = Level::Trigger;
  /// It lies inside an `OPTION` or `LOADOUT` block.
  bool isSkipped = false;
  /// That has been reported, and its level is a guess.
  bool isMisindented = false;

  bool reachesParser() const { return !words.empty() && !isSkipped; }
  /// With four for a tab.
  std::size_t width() const { return indent.size() + 3 * std::ranges::count(indent, '\t'); }
};

/// The level on which a word starts a line, if there is just one.
std::optional<Level> usualLevelOf(const antlr4::Token& word);

/// A script's lines, each with its level. Faulty indentation is reported here.
class Tokens {
 public:
  Tokens(Excerpt source, Diagnostics& diagnostics);

  const std::vector<TokenLine>& lines() const { return lines_; }
  const TokenLine& lineOf(const antlr4::Token& word) const;
  Excerpt excerptOf(const antlr4::Token& first, const antlr4::Token& last) const;
  Excerpt excerptOf(const antlr4::Token& word) const { return excerptOf(word, word); }
  Excerpt excerptOf(const TokenLine& line) const;

  /// For the parser: each line ends in a NEWLINE, and each level is between an INDENT and a DEDENT.
  std::vector<std::unique_ptr<antlr4::Token>> withIndentation() const;

 private:
  void splitIntoLines();

  Excerpt source_;
  std::string folded_;
  antlr4::ANTLRInputStream input_;
  Lexer lexer_;
  std::vector<std::unique_ptr<antlr4::Token>> all_;
  std::vector<TokenLine> lines_;
};

}  // namespace ff::fight
