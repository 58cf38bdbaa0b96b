#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/frontend/syntax/Lines.h"

// A book's source as tokens, for tools that need more than the tree: the comments, and the lines
// that are only half typed. They come from the parser's own lexer, and no text is refused.
namespace ff {

/// What a token is, as far as its own line can tell.
enum class TokenRole : std::uint8_t {
  Marker,  ///< What opens a line, and the brackets of an option or an insert
  Comment,
  Text,  ///< In quotes, or a title or a label. Prose has no token
  Number,
  Dice,
  Sign,
  Keyword,
  Option,  ///< The first word in an option's brackets
  Name,
  NewName,  ///< In its declaration
  Section,
  Field,     ///< After a dot
  Argument,  ///< Before the colon in a call
  Type,
  Module,
  Path,
  Key,
  Lint,
};

struct Token {
  TokenRole role = TokenRole::Sign;
  Excerpt at;
  /// How many brackets and quotes stand open around it.
  std::size_t depth = 0;

  /// Whether it is a name, a number or dice, whose role has not been narrowed further.
  bool isPlainWord() const {
    return role == TokenRole::Name || role == TokenRole::Number || role == TokenRole::Dice;
  }
  /// Whether it is this sign or this word of code, in any letter case.
  bool is(std::string_view spelling) const;
  bool isAnyOf(std::span<const std::string_view> spellings) const;
  bool isAnyOf(std::initializer_list<std::string_view> spellings) const {
    return isAnyOf(std::span(spellings));
  }
};

struct TokenizedLine {
  std::vector<Token> tokens;
  /// What would close all that the line leaves open.
  std::string closers;
};

TokenizedLine tokensOf(const Line& line);
/// Of whole lines, with the comments between them.
std::vector<Token> tokensIn(Excerpt lines);
/// The line's first comment. Empty if it has none.
std::string_view commentIn(const Line& line);
/// Whether it is a `~` line whose statement or declaration starts with one of the keywords.
bool startsWithKeyword(const Line& line, std::initializer_list<std::string_view> keywords);

/// The letters, digits and underscores with which `text` starts, or ends.
std::string_view leadingWordOf(std::string_view text);
std::string_view trailingWordOf(std::string_view text);

}  // namespace ff
