#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace ff {

inline bool isDigit(char character) { return character >= '0' && character <= '9'; }
inline bool isDigits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isDigit); }

/// Nothing unless the whole text is a decimal number that fits.
template <typename Integer>
std::optional<Integer> parseInteger(std::string_view text) {
  Integer value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace ff
