#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/frontend/syntax/Lines.h"

// The words and signs of a book's lines. Unlike the parser, this makes sense of a line that is only
// half typed.
namespace ff::lsp {

/// What a token is, as far as its own line can tell.
enum class Role : std::uint8_t {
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
  Role role = Role::Sign;
  Excerpt at;
  /// How many brackets and quotes stand open around it.
  std::size_t depth = 0;

  /// Whether it is this sign or this word of code, in any letter case.
  bool is(std::string_view spelling) const;
  bool isAnyOf(std::span<const std::string_view> spellings) const;
  bool isAnyOf(std::initializer_list<std::string_view> spellings) const {
    return isAnyOf(std::span(spellings));
  }
};

struct LineTokens {
  std::vector<Token> tokens;
  /// What would close all that the line leaves open.
  std::string closers;
};

LineTokens tokensOf(const Line& line);
/// Of whole lines, with the comments between them.
std::vector<Token> tokensIn(Excerpt lines);

/// The letters, digits and underscores with which `text` starts, or ends.
std::string_view leadingWordOf(std::string_view text);
std::string_view trailingWordOf(std::string_view text);

}  // namespace ff::lsp
