#include "compiler/frontend/syntax/Tokens.h"

#include <algorithm>

#include "compiler/frontend/syntax/Keywords.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

bool isWordPart(char32_t code) { return code == '_' || unicode::isNamePart(code); }

}  // namespace

bool Token::is(std::string_view spelling) const {
  return role != TokenRole::Text && equalsIgnoringCase(at.text, spelling);
}

bool Token::isAnyOf(std::span<const std::string_view> spellings) const {
  return std::ranges::any_of(spellings, [this](std::string_view each) { return is(each); });
}

std::vector<Token> tokensIn(Excerpt lines) {
  std::vector<Token> tokens;
  for (LineScanner scanner(lines, LineScanner::KeepComments);
       scanner.peek().kind != LineKind::EndOfFile;) {
    std::ranges::copy(tokensOf(scanner.take()).tokens, std::back_inserter(tokens));
  }
  return tokens;
}

std::string_view commentIn(const Line& line) {
  // Most lines need no lexing.
  if (line.content.text.find('/') == std::string_view::npos) return "";
  const std::vector<Token> tokens = tokensOf(line).tokens;
  const auto comment = std::ranges::find(tokens, TokenRole::Comment, &Token::role);
  return comment != tokens.end() ? comment->at.text : "";
}

bool startsWithKeyword(const Line& line, std::initializer_list<std::string_view> keywords) {
  if (line.kind != LineKind::Code) return false;
  const std::vector<Token> tokens = tokensOf(line).tokens;
  return tokens.size() > 1 && tokens[1].role == TokenRole::Keyword && tokens[1].isAnyOf(keywords);
}

std::string_view leadingWordOf(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && isWordPart(unicode::first(rest).code))
    rest.remove_prefix(unicode::first(rest).size);
  return text.substr(0, text.size() - rest.size());
}

std::string_view trailingWordOf(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && isWordPart(unicode::last(rest).code))
    rest.remove_suffix(unicode::last(rest).size);
  return text.substr(rest.size());
}

}  // namespace ff
