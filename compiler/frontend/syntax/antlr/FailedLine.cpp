#include "compiler/frontend/syntax/antlr/FailedLine.h"

#include <map>

#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using Lexer = grammar::BookLexer;

bool isDeclared(const FailedLine& failed, std::size_t index) {
  const std::size_t previous = failed.type(index - 1);
  if (previous == Lexer::FOR || previous == Lexer::REF || previous == Lexer::DEF ||
      previous == Lexer::CONST) {
    return true;
  }
  if (failed.rule != LineRule::Code || index < 2) return false;
  const std::size_t keyword = failed.type(1);
  // A mistyped keyword is a name, and might have been any of those that take a list.
  const bool mayTakeList = keyword == Lexer::VAR || keyword == Lexer::CONST ||
                           keyword == Lexer::LET || (keyword == Lexer::NAME && failed.isWord(2));
  return index == 2 || keyword == Lexer::ITEM || keyword == Lexer::ENUM ||
         (mayTakeList && previous == Lexer::COMMA);
}

bool isMeantAsUse(const FailedLine& failed) {
  if (failed.rule != LineRule::Code) return false;
  const std::string word = failed.word(1);
  return word == "use" || word == "include" || word == "import" ||
         Speller(word).considerAll(std::array{"use"}).guess();
}

}  // namespace

std::size_t FailedLine::type(std::size_t index) const {
  return index < tokens.size() ? tokens[index].type : kEnd;
}

Excerpt FailedLine::excerpt(std::size_t first, std::size_t last) const {
  if (first >= tokens.size()) return line.slice(line.text.size());
  const std::uint32_t begin = tokens[first].text.offset;
  const std::uint32_t end = tokens[std::min(last, tokens.size() - 1)].text.range().end;
  return line.slice(begin - line.offset, std::max(begin, end) - begin);
}

std::string FailedLine::word(std::size_t index) const { return unicode::folded(text(index)); }

bool FailedLine::isWord(std::size_t index) const {
  const std::string_view spelling = text(index);
  return type(index) != Lexer::TEXT && !spelling.empty() &&
         (spelling.front() == '_' || unicode::isNamePart(unicode::first(spelling).code));
}

std::vector<std::size_t> FailedLine::openBefore(std::size_t end) const {
  static const std::map<std::size_t, std::size_t> kClosers = {
      {Lexer::OPEN_PAREN, Lexer::CLOSE_PAREN},
      {Lexer::OPEN_BRACKET, Lexer::CLOSE_BRACKET},
      {Lexer::OPEN_BRACE, Lexer::CLOSE_BRACE},
      {Lexer::OPEN_QUOTE, Lexer::CLOSE_QUOTE}};
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < end; ++index) {
    if (kClosers.contains(type(index))) {
      open.push_back(index);
    } else if (!open.empty() && kClosers.at(type(open.back())) == type(index)) {
      open.pop_back();
    }
  }
  return open;
}

std::optional<std::size_t> FailedLine::enclosing(std::size_t index, std::size_t bracketType) const {
  if (rule != LineRule::Choice && rule != LineRule::Prose) return std::nullopt;
  const std::vector<std::size_t> open = openBefore(index);
  if (open.empty() || type(open.front()) != bracketType) return std::nullopt;
  return open.front();
}

ast::Broken FailedLine::salvage() const {
  ast::Broken broken{.mayBeUse = isMeantAsUse(*this)};
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const bool namesSection = rule == LineRule::Heading && broken.names.empty();
    if (isWord(index) && (namesSection || isDeclared(*this, index))) {
      broken.names.push_back({ast::sectionNameOf(text(index)), excerpt(index).range()});
    }
  }
  return broken;
}

}  // namespace ff
