#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ff {

/// Finds the name that a mistyped one was probably meant to be.
class Speller {
 public:
  explicit Speller(std::string_view typed);

  /// The form in which names are compared, for one who offers the same names again and again.
  static std::u32string lettersOf(std::string_view name);

  void consider(std::string_view candidate);
  void consider(std::string_view candidate, std::u32string_view letters);

  template <typename Names>
  Speller& considerAll(const Names& candidates) {
    for (const auto& candidate : candidates) consider(candidate);
    return *this;
  }

  /// The nearest, if any is near. A tie goes to the first in alphabetical order.
  const std::optional<std::string>& guess() const { return guess_; }

 private:
  std::string typed_;
  std::u32string letters_;
  std::size_t bestDistance_;
  std::optional<std::string> guess_;
};

/// Each guess reads every name in the book, so a book with very many mistakes gets guesses for only
/// its first ones.
class GuessBudget {
 public:
  bool spend(std::size_t candidates) {
    if (candidates > left_) return false;
    left_ -= candidates;
    return true;
  }

 private:
  std::size_t left_ = 4'000'000;
};

}  // namespace ff
