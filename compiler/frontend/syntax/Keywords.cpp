#include "compiler/frontend/syntax/Keywords.h"

#include <algorithm>

namespace ff {

static_assert(std::ranges::is_sorted(kKeywordTable, {}, &Keyword::position),
              "the rows of Keywords.def are in the order of their positions");

std::span<const Keyword> keywordsAt(Keyword::Position position) {
  return std::ranges::equal_range(kKeywordTable, position, {}, &Keyword::position);
}

std::vector<std::string_view> wordsAt(Keyword::Position position, unsigned traits) {
  std::vector<std::string_view> words;
  for (const Keyword& keyword : keywordsAt(position)) {
    if (keyword.has(traits)) words.push_back(keyword.word);
  }
  return words;
}

const Keyword* findKeyword(std::string_view word, Keyword::Position position) {
  for (const Keyword& keyword : keywordsAt(position)) {
    if (equalsIgnoringCase(word, keyword.word)) return &keyword;
  }
  return nullptr;
}

const Keyword* findLineKeyword(std::string_view word) {
  const Keyword* statement = findKeyword(word, Keyword::Statement);
  return statement != nullptr ? statement : findKeyword(word, Keyword::Declaration);
}

bool hasTrait(std::string_view word, Keyword::Trait trait) {
  return std::ranges::any_of(kKeywordTable, [&](const Keyword& keyword) {
    return keyword.has(trait) && equalsIgnoringCase(word, keyword.word);
  });
}

}  // namespace ff
