#pragma once

#include <optional>
#include <string>
#include <string_view>

// All text is UTF-8. Every function here is safe on bytes that are not.
namespace ff::unicode {

inline constexpr char32_t kReplacement = U'\uFFFD';

struct Character {
  char32_t code = 0;
  std::size_t size = 0;
};

/// The first character of a text that is not empty. A bad byte is one U+FFFD.
Character first(std::string_view text);
Character last(std::string_view text);

std::optional<std::size_t> findInvalidByte(std::string_view text);
std::size_t countCharacters(std::string_view text);

/// Any kind of space, and the invisible marks that editors leave behind, such as a stray BOM.
bool isBlank(char32_t code);
/// Letters, marks and digits of any script.
bool isNamePart(char32_t code);
bool isPunctuation(char32_t code);
bool opensBracket(char32_t code);
/// Whether its script runs on without spaces, as Chinese and Japanese do.
bool isUnspaced(char32_t code);

std::string_view trimStart(std::string_view text);
std::string_view trimEnd(std::string_view text);
inline std::string_view trim(std::string_view text) { return trimEnd(trimStart(text)); }

/// NFC, the form in which names compare.
std::string normalized(std::string_view text);
/// The form in which typed words compare: no letter case, no full-width forms, single spaces.
std::string folded(std::string_view text);
/// With everything that a terminal would obey, rather than show, replaced.
std::string printable(std::string_view text);

/// What a reader takes for one character, and the columns that it fills in a terminal.
struct Grapheme {
  std::size_t size = 0;
  int width = 0;
};

Grapheme firstGrapheme(std::string_view text);
int width(std::string_view text);

}  // namespace ff::unicode
