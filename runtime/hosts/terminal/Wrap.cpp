#include "runtime/hosts/terminal/Wrap.h"

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// A no-break space is none of these, as its author meant.
bool isBreakingSpace(char32_t code) { return code == ' ' || code == '\t' || code == U'\u200B'; }

bool canBreakBetween(char32_t before, char32_t after) {
  if (isBreakingSpace(after)) return false;
  if (isBreakingSpace(before)) return true;
  const bool wouldStrandPunctuation =
      unicode::opensBracket(before) ||
      (unicode::isPunctuation(after) && !unicode::opensBracket(after));
  return !wouldStrandPunctuation &&
         (unicode::isUnspaced(before) || unicode::isUnspaced(after) || before == U'—');
}

/// In bytes. A word that is longer than a line is cut between graphemes.
std::size_t lengthOfFirstLine(std::string_view text, int width) {
  std::size_t lastBreak = 0;
  bool hasWord = false;
  char32_t previous = 0;
  int columns = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = unicode::first(text.substr(at)).code;
    const unicode::Grapheme grapheme = unicode::firstGrapheme(text.substr(at));
    if (hasWord && canBreakBetween(previous, code)) lastBreak = at;
    columns += grapheme.width;
    if (!isBreakingSpace(code)) {
      if (columns > width && at > 0) return lastBreak > 0 ? lastBreak : at;
      hasWord = true;
    }
    previous = code;
    at += grapheme.size;
  }
  return text.size();
}

}  // namespace

std::vector<std::string_view> wrap(std::string_view text, int width) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    std::string_view rest = text.substr(start, text.find('\n', start) - start);
    start += rest.size() + 1;
    do {
      const std::size_t length = width > 0 ? lengthOfFirstLine(rest, width) : rest.size();
      lines.push_back(unicode::trimEnd(rest.substr(0, length)));
      rest.remove_prefix(length);
    } while (!rest.empty());
  }
  return lines;
}

}  // namespace ff
