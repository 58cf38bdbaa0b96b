#include "compiler/frontend/format/Spelling.h"

#include <algorithm>
#include <array>

#include "compiler/frontend/syntax/Ast.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::array<std::string_view, 5> kKeywords = {"and", "or", "not", "if", "else"};

bool isIdentifier(std::string_view text) {
  if (text.empty() || isDigit(text.front())) return false;
  while (!text.empty()) {
    const auto [code, size] = unicode::first(text);
    if (code != '_' && !unicode::isNamePart(code)) return false;
    text.remove_prefix(size);
  }
  return true;
}

bool looksLikeDice(std::string_view text) {
  return text.size() > 1 && text[0] == 'd' && isDigit(text[1]) &&
         text.find_first_not_of("0123456789dxpqhlkDXPQHLK") == std::string_view::npos;
}

}  // namespace

bool isSectionName(std::string_view text) {
  return (isDigits(text) || isIdentifier(text)) && ast::sectionNameOf(text) == text;
}

bool isValueName(std::string_view text) {
  return isIdentifier(text) && !looksLikeDice(text) &&
         std::ranges::find(kKeywords, unicode::folded(text)) == kKeywords.end();
}

bool backslashActsOn(std::string_view following) {
  return following.empty() || unicode::isPunctuation(unicode::first(following).code);
}

}  // namespace ff
