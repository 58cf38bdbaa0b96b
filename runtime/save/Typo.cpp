#include "runtime/save/Typo.h"

#include <algorithm>
#include <vector>

namespace ff::save {
namespace {

using Letters = std::vector<std::string_view>;

Letters lettersOf(std::string_view text) {
  Letters letters;
  while (!text.empty()) {
    std::size_t size = 1;
    while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
    letters.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return letters;
}

/// From U+3000 on, most scripts write a syllable or a word with one character.
bool carriesMeaningAlone(std::string_view letter) {
  const auto first = static_cast<unsigned char>(letter.front());
  return (first >= '0' && first <= '9') || first >= 0xe3;
}

bool isInWord(std::string_view letter) {
  const auto first = static_cast<unsigned char>(letter.front());
  return first >= 0x80 || ((first | 0x20) >= 'a' && (first | 0x20) <= 'z');
}

std::vector<std::string_view> without(const NameSet& names, const NameSet& others) {
  std::vector<std::string_view> rest;
  std::ranges::set_difference(names, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

bool differsByTypo(std::string_view a, std::string_view b) {
  constexpr std::size_t kFewestLetters = 4;
  constexpr std::size_t kMostBytes = 1'000;
  if (a == b || std::max(a.size(), b.size()) > kMostBytes) return false;
  Letters left = lettersOf(a);
  Letters right = lettersOf(b);
  if (std::max(left.size(), right.size()) < kFewestLetters) return false;

  std::string_view after = " ";
  for (; !left.empty() && !right.empty() && left.back() == right.back(); right.pop_back()) {
    after = left.back();
    left.pop_back();
  }
  const auto [leftStart, rightStart] = std::ranges::mismatch(left, right);
  const std::string_view before = leftStart == left.begin() ? " " : *std::prev(leftStart);
  left.erase(left.begin(), leftStart);
  right.erase(right.begin(), rightStart);

  if (std::ranges::any_of(left, carriesMeaningAlone) ||
      std::ranges::any_of(right, carriesMeaningAlone)) {
    return false;
  }
  if (left.size() == 2 && right.size() == 2) return left[0] == right[1] && left[1] == right[0];
  return left.size() <= 1 && right.size() <= 1 && (isInWord(before) || isInWord(after));
}

Spellings respell(const NameSet& saved, const NameSet& inBook) {
  // More than this is a rewrite, and trying every pair would be slow.
  constexpr std::size_t kMostPairs = 2'500;
  Spellings spellings;
  for (const std::string_view name : saved) {
    if (inBook.contains(name)) spellings.emplace(name, name);
  }
  const std::vector<std::string_view> gone = without(saved, inBook);
  const std::vector<std::string_view> added = without(inBook, saved);
  if (added.empty() || gone.size() > kMostPairs / added.size()) return spellings;

  const auto onlyTypoOf = [](std::string_view name, const std::vector<std::string_view>& others) {
    const auto isTypo = [&](std::string_view other) { return differsByTypo(name, other); };
    return std::ranges::count_if(others, isTypo) == 1 ? *std::ranges::find_if(others, isTypo) : "";
  };
  for (const std::string_view name : gone) {
    const std::string_view mended = onlyTypoOf(name, added);
    if (!mended.empty() && onlyTypoOf(mended, gone) == name) spellings.emplace(name, mended);
  }
  return spellings;
}

}  // namespace ff::save
