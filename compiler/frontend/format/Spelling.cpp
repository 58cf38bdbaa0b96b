#include "compiler/frontend/format/Spelling.h"

#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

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
  return isIdentifier(text) && !looksLikeDice(text) && !isReserved(unicode::folded(text));
}

bool backslashActsOn(std::string_view following) {
  return following.empty() || unicode::isPunctuation(unicode::first(following).code);
}

}  // namespace ff
