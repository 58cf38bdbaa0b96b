#pragma once

#include <string_view>

// What the reader and the writer of `.po` files both know.
namespace ff::po {

/// After a backslash, each of these letters stands for the byte at the same place below.
inline constexpr std::string_view kEscapeLetters = "abfnrtv\\\"";
inline constexpr std::string_view kEscapedBytes = "\a\b\f\n\r\t\v\\\"";

}  // namespace ff::po
