#include "compiler/frontend/syntax/Asterisks.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "runtime/support/TypedNumber.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::array<std::size_t, 2> kEmphasisBits = {1, 2};

/// What stands beside a run of asterisks.
enum class Neighbour : std::uint8_t {
  Blank,
  Punctuation,
  /// A letter of a script without spaces, where any letter may end a word.
  UnspacedLetter,
  /// A letter of a script that writes particles as part of the word.
  AffixingLetter,
  Letter,
  Insert,
  Digit,
  /// The `)` before a run or the `(` after it, as in `(a + b)*(c + d)`.
  Bracket,
};

Neighbour classify(std::string_view character, char32_t bracket) {
  if (character.empty()) return Neighbour::Blank;
  const char32_t code = unicode::first(character).code;
  const auto isIn = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (unicode::isBlank(code)) return Neighbour::Blank;
  if (code == bracket) return Neighbour::Bracket;
  if (character.front() == kInsertPlaceholder) return Neighbour::Insert;
  if (!unicode::isNamePart(code)) return Neighbour::Punctuation;
  if (isDigits(code < 0x80 ? std::string(character) : withAsciiDigits(character)))
    return Neighbour::Digit;
  // Thai, Lao, Tibetan and Myanmar; Khmer.
  if (unicode::isUnspaced(code) || isIn(0x0E00, 0x109F) || isIn(0x1780, 0x17FF))
    return Neighbour::UnspacedLetter;
  // Hebrew, Arabic and the Indic scripts; Korean, in letters and in syllables.
  const bool affixes = isIn(0x0590, 0x0DFF) || isIn(0x1100, 0x11FF) || isIn(0xAC00, 0xD7FF);
  return affixes ? Neighbour::AffixingLetter : Neighbour::Letter;
}

struct Delimiter {
  AsteriskRun* run = nullptr;
  Neighbour before = Neighbour::Blank;
  Neighbour after = Neighbour::Blank;
  /// Counts the blanks before it, so two in one word have the same.
  std::size_t word = 0;
  /// Only blanks and punctuation, such as an opening quote, stand before it in its word.
  bool startsWord = false;

  bool opensAtBoundary() const {
    return after != Neighbour::Blank && before <= Neighbour::UnspacedLetter;
  }
  bool closesAtBoundary() const {
    return before != Neighbour::Blank && after <= Neighbour::UnspacedLetter;
  }
  bool isBetweenNumbers() const { return std::min(before, after) >= Neighbour::Digit; }
  bool mayBeProduct() const { return std::min(before, after) >= Neighbour::Insert; }
};

std::vector<Delimiter> delimitersOf(std::string_view text, std::span<AsteriskRun> runs) {
  std::vector<Delimiter> delimiters;
  std::size_t word = 0;
  bool startsWord = true;
  std::string_view unread = text;
  for (AsteriskRun& run : runs) {
    while (unread.size() > text.size() - run.at) {
      const auto [code, size] = unicode::first(unread);
      word += unicode::isBlank(code) ? 1 : 0;
      startsWord = unicode::isBlank(code) || (startsWord && unread.front() != kInsertPlaceholder &&
                                              !unicode::isNamePart(code));
      unread.remove_prefix(size);
    }
    std::string_view before = text.substr(0, run.at);
    std::string_view after = unread.substr(run.length);
    if (!before.empty()) before.remove_prefix(before.size() - unicode::last(before).size);
    if (!after.empty()) after = after.substr(0, unicode::first(after).size);
    delimiters.push_back({&run, classify(before, ')'), classify(after, '('), word, startsWord});
  }
  return delimiters;
}

/// `*soft*`
void pairAtBoundaries(std::span<const Delimiter> delimiters) {
  std::array<AsteriskRun*, 3> openers{};  // By bit.
  for (const Delimiter& delimiter : delimiters) {
    AsteriskRun& run = *delimiter.run;
    const bool closes =
        delimiter.closesAtBoundary() && std::ranges::all_of(kEmphasisBits, [&](std::size_t bit) {
          return (run.length & bit) == 0 || openers.at(bit) != nullptr;
        });
    for (const std::size_t bit : kEmphasisBits) {
      if ((run.length & bit) == 0) continue;
      if (closes) {
        std::exchange(openers.at(bit), nullptr)->toggles |= bit;
        run.toggles |= bit;
      } else if (delimiter.opensAtBoundary()) {
        openers.at(bit) = &run;
      }
    }
  }
}

/// Inside a word an asterisk may also multiply or censor, so a pair needs some further sign.
bool marksPartOfWord(const Delimiter& opener, const Delimiter& closer) {
  if (closer.before == Neighbour::Blank || closer.startsWord || closer.isBetweenNumbers())
    return false;
  const bool isOneWord = opener.word == closer.word;
  const bool isBold = opener.run->length > 1;
  if (opener.opensAtBoundary()) return isOneWord || isBold || !closer.mayBeProduct();
  const bool followsAffix = opener.before == Neighbour::AffixingLetter;
  if (closer.closesAtBoundary()) return isOneWord || followsAffix;
  return isOneWord && (isBold || followsAffix);
}

/// `*un*likely`, among the runs of one length that are still unpaired.
void pairInsideWords(std::span<const Delimiter> delimiters, std::size_t length) {
  const Delimiter* opener = nullptr;
  std::size_t emphasis = 0;
  for (const Delimiter& delimiter : delimiters) {
    AsteriskRun& run = *delimiter.run;
    emphasis ^= run.toggles;
    if ((run.toggles & length) != 0) opener = nullptr;
    if (run.length != length || run.toggles != 0 || (emphasis & length) != 0) continue;
    if (opener != nullptr && marksPartOfWord(*opener, delimiter)) {
      std::exchange(opener, nullptr)->run->toggles = length;
      run.toggles = length;
    } else if (delimiter.after != Neighbour::Blank && !delimiter.isBetweenNumbers()) {
      opener = &delimiter;
    }
  }
}

}  // namespace

void pairAsterisks(std::string_view text, std::span<AsteriskRun> runs) {
  if (runs.size() < 2) return;
  const std::vector<Delimiter> delimiters = delimitersOf(text, runs);
  pairAtBoundaries(delimiters);
  for (const std::size_t length : {3, 2, 1}) pairInsideWords(delimiters, length);
}

}  // namespace ff
