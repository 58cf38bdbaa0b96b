#include "runtime/support/Unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace ff::unicode {
namespace {

constexpr char32_t kEmojiSelector = U'\uFE0F';

bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool isContinuation(char byte) { return (byte & 0xc0) == 0x80; }

bool startsWithEightAscii(std::string_view text) {
  std::uint64_t bytes = 0;
  if (text.size() < sizeof bytes) return false;
  std::memcpy(&bytes, text.data(), sizeof bytes);
  return (bytes & 0x8080'8080'8080'8080) == 0;
}

const utf8proc_uint8_t* bytesOf(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

const utf8proc_property_t& propertyOf(char32_t code) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

bool isIn(char32_t code, utf8proc_category_t from, utf8proc_category_t to) {
  return propertyOf(code).category >= from && propertyOf(code).category <= to;
}

bool isControl(char32_t code) { return propertyOf(code).category == UTF8PROC_CATEGORY_CC; }

std::string mappedAtOnce(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto length =
      utf8proc_map(bytesOf(text), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return length < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(result), length);
}

/// Ordering one letter's marks takes quadratic time, so more of them than any script has are
/// mapped in pieces.
std::string mapped(std::string_view text, int options) {
  constexpr int kMostMarks = 30;
  std::string result;
  std::size_t start = 0;
  int marks = 0;
  for (std::size_t at = 0; at < text.size(); at += first(text.substr(at)).size) {
    const utf8proc_property_t& property = propertyOf(first(text.substr(at)).code);
    const bool isMark =
        property.combining_class != 0 || property.boundclass == UTF8PROC_BOUNDCLASS_EXTEND;
    marks = isMark ? marks + 1 : 0;
    if (marks <= kMostMarks) continue;
    result += mappedAtOnce(text.substr(start, at - start), options);
    start = at;
    marks = 1;
  }
  return result + mappedAtOnce(text.substr(start), options);
}

}  // namespace

Character first(std::string_view text) {
  if (isAscii(text.front())) return {static_cast<char32_t>(text.front()), 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(bytesOf(text), std::ssize(text), &code);
  if (size <= 0) return {kReplacement, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

Character last(std::string_view text) {
  std::size_t size = 1;
  while (size < std::min<std::size_t>(text.size(), 4) && isContinuation(text[text.size() - size]))
    ++size;
  const Character character = first(text.substr(text.size() - size));
  return character.size == size ? character : Character{kReplacement, 1};
}

std::optional<std::size_t> findInvalidByte(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (startsWithEightAscii(text.substr(at))) {
      at += 8;
      continue;
    }
    const Character character = first(text.substr(at));
    if (character.code == kReplacement && character.size == 1) return at;
    at += character.size;
  }
  return std::nullopt;
}

std::size_t countCharacters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, isContinuation);
}

bool isBlank(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  return isIn(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP) ||
         std::u32string_view(U"\x85\uFEFF\u200B\u200E\u200F\u2060").find(code) !=
             std::u32string_view::npos;
}

bool isNamePart(char32_t code) {
  // Persian and the Indic scripts spell with the two joiners.
  return isIn(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_NL) || code == U'\u200C' ||
         code == U'\u200D';
}

bool isPunctuation(char32_t code) { return isIn(code, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_SO); }

bool opensBracket(char32_t code) {
  return propertyOf(code).category == UTF8PROC_CATEGORY_PS ||
         propertyOf(code).category == UTF8PROC_CATEGORY_PI;
}

bool isUnspaced(char32_t code) {
  const utf8proc_property_t& property = propertyOf(code);
  // Korean and emoji are wide too, but have grapheme classes of their own.
  return property.charwidth == 2 && property.boundclass == UTF8PROC_BOUNDCLASS_OTHER;
}

std::string_view trimStart(std::string_view text) {
  while (!text.empty() && isBlank(first(text).code)) text.remove_prefix(first(text).size);
  return text;
}

std::string_view trimEnd(std::string_view text) {
  while (!text.empty() && isBlank(last(text).code)) text.remove_suffix(last(text).size);
  return text;
}

std::string normalized(std::string_view text) {
  return std::ranges::all_of(text, isAscii) ? std::string(text) : mapped(text, 0);
}

std::string folded(std::string_view text) {
  const std::string caseless = mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
  std::string result;
  for (std::string_view rest = trim(caseless); !rest.empty();) {
    const Character character = first(rest);
    if (!isBlank(character.code)) {
      result += rest.substr(0, character.size);
    } else if (!result.ends_with(' ')) {
      result += ' ';
    }
    rest.remove_prefix(character.size);
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first(text);
    if (isIn(character.code, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_CC) ||
        character.code == kReplacement) {
      result += isBlank(character.code) ? " " : "\uFFFD";
    } else {
      result += text.substr(0, character.size);
    }
    text.remove_prefix(character.size);
  }
  return result;
}

Grapheme firstGrapheme(std::string_view text) {
  Character current = first(text);
  if (isControl(current.code)) return {current.size, 1};
  Grapheme grapheme{current.size, static_cast<int>(propertyOf(current.code).charwidth)};
  utf8proc_int32_t state = 0;
  while (grapheme.size < text.size()) {
    const Character next = first(text.substr(grapheme.size));
    if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(current.code),
                                         static_cast<utf8proc_int32_t>(next.code), &state)) {
      break;
    }
    // A flag, an emoji form or a spacing vowel sign widens its base by a column.
    const bool widens = next.code == kEmojiSelector || propertyOf(next.code).charwidth > 0 ||
                        propertyOf(next.code).category == UTF8PROC_CATEGORY_MC;
    if (widens) grapheme.width = 2;
    grapheme.size += next.size;
    current = next;
  }
  return grapheme;
}

int width(std::string_view text) {
  int total = 0;
  while (!text.empty()) {
    const Grapheme grapheme = firstGrapheme(text);
    total += grapheme.width;
    text.remove_prefix(grapheme.size);
  }
  return total;
}

}  // namespace ff::unicode
