#include "compiler/frontend/format/Wrap.h"

#include <optional>

#include "runtime/support/Unicode.h"

namespace ff::prose {
namespace {

/// What starts another kind of line, a line of dialogue, or one that looks like mistyped code.
constexpr std::u32string_view kMarks = U"*~|=-/+—–→";

char32_t codeOf(const Piece& piece) { return unicode::first(piece.text).code; }

bool canStartLine(const Piece& piece) {
  return !piece.isBlank() &&
         (piece.isEscaped || kMarks.find(codeOf(piece)) == std::u32string_view::npos);
}

bool joinsWithoutSpace(const Piece& before, const Piece& after) {
  return unicode::isUnspaced(codeOf(before)) && unicode::isUnspaced(codeOf(after));
}

/// One line ends before `end`, and the next starts at `next`.
struct Cut {
  std::size_t end = 0;
  std::size_t next = 0;
};

std::optional<Cut> cutAt(Pieces line, std::size_t at) {
  const Piece& before = line[at - 1];
  if (before.isBlank()) return std::nullopt;
  if (joinsWithoutSpace(before, line[at])) {
    const bool partsPunctuation =
        unicode::opensBracket(codeOf(before)) ||
        (unicode::isPunctuation(codeOf(line[at])) && !unicode::opensBracket(codeOf(line[at])));
    return partsPunctuation || !canStartLine(line[at]) ? std::nullopt : std::optional(Cut{at, at});
  }
  const bool isSpaceBetweenWords = line[at].isBare(' ') && at + 1 < line.size() &&
                                   canStartLine(line[at + 1]) &&
                                   !joinsWithoutSpace(before, line[at + 1]);
  return isSpaceBetweenWords ? std::optional(Cut{at, at + 1}) : std::nullopt;
}

/// The last cut that fits, or else the first. There is none if the whole line fits.
std::optional<Cut> findCut(Pieces line, int width) {
  std::optional<Cut> best;
  // A mark may yet earn a backslash.
  int used = line.front().width() + (canStartLine(line.front()) ? 0 : 1);
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (const std::optional<Cut> cut = cutAt(line, at)) best = cut;
    used += line[at].width();
    if (used > width && best) return best;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Pieces> wrap(Pieces line, int width) {
  std::vector<Pieces> lines;
  while (const std::optional<Cut> cut = findCut(line, width)) {
    lines.push_back(line.first(cut->end));
    line = line.subspan(cut->next);
  }
  lines.push_back(line);
  return lines;
}

}  // namespace ff::prose
