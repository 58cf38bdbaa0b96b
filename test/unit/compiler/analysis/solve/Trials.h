#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>

#include "compiler/analysis/solve/strategy/Refinement.h"
#include "compiler/driver/Compilation.h"
#include "test/unit/compiler/analysis/solve/RandomBook.h"

namespace ff::test {

inline constexpr std::size_t kMaxNaiveStates = 3'000;
/// Enough for any book whose games are all within `kMaxNaiveStates`.
inline const analysis::SearchBudget kAmpleBudget{4 * kMaxNaiveStates, 500 * kMebibyte};

inline analysis::SearchBudget tinyBudget(std::uint32_t seed) {
  constexpr std::uint32_t kMostStates = 40;
  return {1 + (seed % kMostStates), kAmpleBudget.bytes};
}

inline Book playableBook(const std::string& source) {
  return Compilation("book.ff", {.read = [&](const auto&...) { return source; }}).playable();
}

/// A book with its first relaxations, which know no variable.
struct FirstRefinement {
  explicit FirstRefinement(const std::string& source) : book(playableBook(source)) {
    EXPECT_TRUE(refinement.begin(kAmpleBudget));
  }

  const Book book;
  const analysis::AnalysisInput input{book, {}, {}, true};
  const analysis::Goal goal{book};
  const std::unique_ptr<analysis::Exploration> whole =
      analysis::Exploration::begin(input, kAmpleBudget);
  const analysis::SeenValues seen;
  analysis::Refinement refinement{book, *whole, goal, seen};
};

/// The analyses doubt a variable that is ever given a typed text, even if no game gets that far.
inline bool mayHoldTypedText(const Compilation& compilation) {
  return compilation.sources().files().front().text.find("ask(") != std::string::npos;
}

inline std::uint32_t numberInEnvironment(const char* name, std::uint32_t usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoul(value) : usual;
}

/// The same in every run. `FF_BOOKS` sets how many there are, and `FF_FIRST_BOOK` the first.
inline std::vector<std::uint32_t> seedsOfBooks() {
  std::vector<std::uint32_t> seeds(numberInEnvironment("FF_BOOKS", 100));
  std::iota(seeds.begin(), seeds.end(), numberInEnvironment("FF_FIRST_BOOK", 1));
  return seeds;
}

/// A mixed book for each seed, and a town for every other one.
inline std::vector<std::pair<std::uint32_t, BookKind>> booksToTry() {
  std::vector<std::pair<std::uint32_t, BookKind>> books;
  for (const std::uint32_t seed : seedsOfBooks()) {
    books.emplace_back(seed, BookKind::Mixed);
    if (seed % 2 == 0) books.emplace_back(seed, BookKind::Town);
  }
  return books;
}

/// Gives what `check` does. A book that does not compile fails the test.
bool checkRandomBook(const std::string& source, std::uint32_t seed, auto check) {
  SCOPED_TRACE("book " + std::to_string(seed) + ":\n" + source);
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  EXPECT_FALSE(compilation.hasErrors());
  return !compilation.hasErrors() && check(compilation, seed);
}

/// `check` gives whether the book's games got far enough to show anything, as many must.
void forEachRandomBook(auto check) {
  const auto books = booksToTry();
  std::size_t telling = 0;
  for (const auto& [seed, kind] : books)
    telling += checkRandomBook(randomBook(seed, kind), seed, check) ? 1 : 0;
  EXPECT_GE(telling, books.size() / 3);
}

/// Every book must be judged exactly. `check` gives false for one with too many games to follow,
/// which it could judge only in part, and is then given that book with fewer and fewer rounds.
void judgeEachRandomBook(auto check) {
  for (const auto& [seed, kind] : booksToTry()) {
    bool isJudged = checkRandomBook(randomBook(seed, kind), seed, check);
    for (const int rounds : {4, 2, 1, 0}) {
      isJudged = isJudged || checkRandomBook(boundedRandomBook(seed, rounds, kind), seed, check);
    }
    EXPECT_TRUE(isJudged) << "book " << seed << " has too many games, however few its rounds";
  }
}

}  // namespace ff::test
