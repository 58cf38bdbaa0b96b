#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "compiler/analysis/explore/Explorer.h"
#include "compiler/driver/Compilation.h"
#include "test/unit/solver/RandomBook.h"

namespace ff::test {

inline constexpr std::size_t kMaxNaiveStates = 3'000;
/// Enough for any book whose games are all within `kMaxNaiveStates`.
inline const analysis::Budget kAmpleBudget{4 * kMaxNaiveStates, 500 * kMebibyte};

inline analysis::Budget tinyBudget(std::uint32_t seed) {
  constexpr std::uint32_t kMostStates = 40;
  return {1 + (seed % kMostStates), kAmpleBudget.bytes};
}

/// The analyses doubt a variable that is ever given a typed text, even if no game gets that far.
inline bool mayHoldTypedText(std::uint32_t seed) {
  return randomBook(seed).find("ask(") != std::string::npos;
}

inline std::uint32_t numberInEnvironment(const char* name, std::uint32_t usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoul(value) : usual;
}

/// Tries the same random books in every run. `FF_BOOKS` sets how many, and `FF_FIRST_BOOK` the seed
/// of the first. `check` gives whether the book was small enough to be judged exactly.
void forEachRandomBook(auto check) {
  const std::uint32_t first = numberInEnvironment("FF_FIRST_BOOK", 1);
  const std::uint32_t books = numberInEnvironment("FF_BOOKS", 100);
  std::uint32_t judgedExactly = 0;
  for (std::uint32_t seed = first; seed < first + books; ++seed) {
    std::string source = randomBook(seed);
    SCOPED_TRACE("book " + std::to_string(seed) + ":\n" + source);
    const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
    if (!compilation.hasErrors() && check(compilation, seed)) ++judgedExactly;
  }
  EXPECT_GE(judgedExactly, books / 3);
}

}  // namespace ff::test
