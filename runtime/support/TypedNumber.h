#pragma once

#include <string>
#include <string_view>

#include "runtime/support/Numbers.h"

namespace ff {

/// Folded, with the digits of any script and the minus sign as ASCII, and without the invisible
/// marks that a right-to-left keyboard puts around them.
std::string withAsciiDigits(std::string_view text);

/// Nothing unless the whole text is a number that fits, in any script's decimal digits.
template <typename Integer>
std::optional<Integer> parseTypedNumber(std::string_view text) {
  return parseInteger<Integer>(withAsciiDigits(text));
}

}  // namespace ff
