#pragma once

#include <charconv>
#include <memory>
#include <string>
#include <string_view>

namespace ff {

/// With the byte that each `%20` or the like stands for. `%00` and a stray `%` stay as they are.
inline std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    const std::string_view digits = text.substr(1, 2);
    const char* const first = std::to_address(digits.begin());
    const char* const end = first + digits.size();
    unsigned char byte = 0;
    const bool isEscape = text.front() == '%' && digits.size() == 2 &&
                          std::from_chars(first, end, byte, 16).ptr == end && byte != 0;
    decoded += isEscape ? static_cast<char>(byte) : text.front();
    if (isEscape) text.remove_prefix(2);
  }
  return decoded;
}

}  // namespace ff
