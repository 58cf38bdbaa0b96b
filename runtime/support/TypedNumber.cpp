#include "runtime/support/TypedNumber.h"

#include <utf8proc.h>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

utf8proc_category_t categoryOf(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

/// Unicode keeps each script's digits in a row from 0 to 9, though two rows may adjoin.
char asciiDigitFor(char32_t digit) {
  char32_t zero = digit;
  while (categoryOf(zero - 1) == UTF8PROC_CATEGORY_ND) --zero;
  return static_cast<char>('0' + (digit - zero) % 10);
}

}  // namespace

std::string withAsciiDigits(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size] = unicode::first(text);
    if (categoryOf(code) == UTF8PROC_CATEGORY_ND) {
      result += asciiDigitFor(code);
    } else if (categoryOf(code) != UTF8PROC_CATEGORY_CF) {
      result += code == U'\u2212' ? "-" : text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return unicode::folded(result);
}

}  // namespace ff
