#pragma once

#include "vm/Limits.h"

namespace ff {

/// For all of a book's files together. A SourceRange counts bytes in 32 bits.
inline constexpr std::size_t kMaxSourceBytes = 256 * kMebibyte;
inline constexpr std::size_t kMaxSections = 1'000'000;
/// An expression is walked by recursion, and can be as deep as it is long.
inline constexpr std::size_t kMaxExpressionTokens = 4'096;

}  // namespace ff
