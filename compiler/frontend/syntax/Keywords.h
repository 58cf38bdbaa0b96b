#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ff {

/// One use of a word of the book language: a row of Keywords.def.
struct Keyword {
  /// Where the word is a keyword. Anywhere else it is a name, unless it is also an operator.
  enum Position : std::uint8_t {
    Declaration,
    Statement,
    ChoiceOption,
    ActionOption,
    StatOption,
    HeadingOption,
    Operator,
    Clause,  ///< Later in a loop, a parameter or a jump
  };

  enum Trait : std::uint8_t {
    DeclaresName = 1U << 0U,  ///< The next word is a new name
    OpensBlock = 1U << 1U,
    TakesCondition = 1U << 2U,
    TakesText = 1U << 3U,
    StandsAlone = 1U << 4U,  ///< It can be all of its line
    Overridable = 1U << 5U,
  };

  /// In lower case.
  std::string_view word;
  Position position;
  unsigned traits;
  /// Messages put it between backticks.
  std::string_view example;

  constexpr bool has(unsigned wanted) const { return (traits & wanted) == wanted; }
};

inline constexpr auto kKeywordTable = [] {
  using enum Keyword::Trait;
  return std::array{
#define FF_KEYWORD(word, position, traits, example) \
  Keyword{word, Keyword::position, traits, example},
#include "compiler/frontend/syntax/Keywords.def"
#undef FF_KEYWORD
  };
}();

constexpr std::span<const Keyword> allKeywords() { return kKeywordTable; }
std::span<const Keyword> keywordsAt(Keyword::Position position);
/// The words of those that have all the traits.
std::vector<std::string_view> wordsAt(Keyword::Position position, unsigned traits = 0);

/// These take a word in any letter case, and give null if it has no such row.
const Keyword* findKeyword(std::string_view word, Keyword::Position position);
/// A declaration's or a statement's.
const Keyword* findLineKeyword(std::string_view word);

/// Whether any row of the word has the trait.
bool hasTrait(std::string_view word, Keyword::Trait trait);
/// Whether it cannot be a name.
inline bool isReserved(std::string_view word) {
  return findKeyword(word, Keyword::Operator) != nullptr;
}

/// Only ASCII letters have a case here, as in the lexers.
constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  const auto lowered = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  };
  return a.size() == b.size() && std::ranges::equal(a, b, {}, lowered, lowered);
}

}  // namespace ff
