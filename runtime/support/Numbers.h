#pragma once

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace ff {

inline bool isDigit(char character) { return character >= '0' && character <= '9'; }
inline bool isDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, isDigit);
}

/// Nothing unless the whole text is a decimal number that fits.
template <typename Integer>
std::optional<Integer> parseInteger(std::string_view text) {
  Integer value{};
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace ff
