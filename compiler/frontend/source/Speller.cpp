#include "compiler/frontend/source/Speller.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// Longer names differ only in what is cut off here, as far as guessing goes.
constexpr std::size_t kMaxLetters = 48;

/// Counts letters added, dropped, changed or swapped with a neighbour. Past `limit` it gives any
/// larger number.
std::size_t editDistance(std::u32string_view a, std::u32string_view b, std::size_t limit) {
  if (a.size() > b.size() + limit || b.size() > a.size() + limit) return limit + 1;
  const std::size_t common = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(common);
  b.remove_prefix(common);

  using Row = std::array<std::uint8_t, kMaxLetters + 1>;
  Row older{};
  Row above{};
  Row row{};
  std::iota(row.begin(), row.begin() + b.size() + 1, 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = above;
    above = row;
    row[0] = i;
    std::size_t least = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      int best =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = std::min(best, older[j - 2] + 1);
      row[j] = best;
      least = std::min<std::size_t>(least, best);
    }
    if (least > limit) return least;
  }
  return row[b.size()];
}

}  // namespace

Speller::Speller(std::string_view typed)
    : typed_(typed),
      letters_(lettersOf(typed)),
      bestDistance_(std::min<std::size_t>(letters_.size() / 3, 3)) {}

std::u32string Speller::lettersOf(std::string_view name) {
  const std::string folded = unicode::folded(name.substr(0, 4 * kMaxLetters));
  std::u32string letters;
  for (std::string_view rest = folded; !rest.empty() && letters.size() < kMaxLetters;) {
    const unicode::Character letter = unicode::first(rest);
    letters += letter.code;
    rest.remove_prefix(letter.size);
  }
  return letters;
}

void Speller::consider(std::string_view candidate) {
  if (!isDigits(candidate)) consider(candidate, lettersOf(candidate));
}

void Speller::consider(std::string_view candidate, std::u32string_view letters) {
  // Every number is one digit away from many others.
  if (candidate == typed_ || isDigits(candidate)) return;
  const std::size_t distance = editDistance(letters_, letters, bestDistance_);
  if (distance < bestDistance_ || (distance == bestDistance_ && (!guess_ || candidate < *guess_))) {
    bestDistance_ = distance;
    guess_ = candidate;
  }
}

}  // namespace ff
