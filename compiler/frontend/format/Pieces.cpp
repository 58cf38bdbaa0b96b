#include "compiler/frontend/format/Pieces.h"

#include <algorithm>

#include "compiler/frontend/format/ExpressionPrinter.h"
#include "compiler/frontend/format/Spelling.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/ProseBuilder.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::prose {
namespace {

/// Whether the text's own asterisks would pair up, or could be taken for its marks.
bool asterisksCouldAct(Pieces pieces) {
  std::string words;
  for (const Piece& piece : pieces) {
    if (piece.isMarkup && piece.text.starts_with('*')) return true;
    words += piece.isMarkup ? std::string(1, kInsertPlaceholder) : piece.text;
  }
  ProseBuilder trial;
  trial.addMarkedUp(words);
  return std::ranges::any_of(
      trial.finish(), [](const ast::TextPart& part) { return part.emphasis != Emphasis::None; });
}

/// As in `2*3` and `2 * 3`.
bool isInert(const Piece& before, const Piece& after) {
  return (before.isBare(' ') && after.isBare(' ')) ||
         (isDigit(before.text.front()) && isDigit(after.text.front()));
}

void escapeAsterisks(Pieces pieces) {
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (!pieces[at].isBare('*')) continue;
    pieces[at].isEscaped =
        at == 0 || at + 1 == pieces.size() || !isInert(pieces[at - 1], pieces[at + 1]);
  }
}

void escapeBracesAndBackslashes(Pieces pieces) {
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    // A line may end at any blank.
    const bool mayBeLast = at + 1 == pieces.size() || pieces[at + 1].isBlank();
    const bool acts =
        pieces[at].isBare('\\') && (mayBeLast || backslashActsOn(pieces[at + 1].text));
    if (acts || pieces[at].isBare('{')) pieces[at].isEscaped = true;
  }
}

}  // namespace

bool Piece::isBlank() const { return unicode::isBlank(unicode::first(text).code); }

int Piece::width() const { return unicode::width(text) + (isEscaped ? 1 : 0); }

std::vector<Piece> piecesOf(const ast::Text& text) {
  std::vector<Piece> pieces;
  std::size_t emphasis = 0;
  // Each bit of an emphasis is also the number of its asterisks.
  const auto changeTo = [&](Emphasis wanted) {
    const std::size_t toggles = emphasis ^ static_cast<std::size_t>(wanted);
    if (toggles != 0) pieces.push_back({std::string(toggles, '*'), true});
    emphasis ^= toggles;
  };
  for (const ast::TextPart& part : text) {
    changeTo(part.emphasis);
    if (part.insert) pieces.push_back({"{" + ExpressionPrinter().print(*part.insert) + "}", true});
    for (std::string_view rest = part.words; !rest.empty();) {
      const std::size_t lineBreak = lengthOfLineBreak(rest);
      const std::size_t size = std::max(lineBreak, unicode::first(rest).size);
      pieces.push_back({lineBreak > 0 ? "\n" : std::string(rest.substr(0, size))});
      rest.remove_prefix(size);
    }
  }
  changeTo(Emphasis::None);
  return pieces;
}

void escapeMarkup(Pieces pieces) {
  escapeBracesAndBackslashes(pieces);
  if (asterisksCouldAct(pieces)) escapeAsterisks(pieces);
}

void protect(Piece& piece) { piece = {"{" + ExpressionPrinter::quoted(piece.text) + "}", true}; }

void protectFront(Pieces pieces) {
  if (!pieces.empty() && pieces.front().isBlank()) protect(pieces.front());
}

void protectBack(Pieces pieces) {
  if (!pieces.empty() && pieces.back().isBlank()) protect(pieces.back());
}

void escapeFront(Pieces pieces) {
  if (pieces.front().isMarkup) return;
  const bool isRun = pieces.front().isBare('*');
  pieces.front().isEscaped = true;
  for (Piece& piece : pieces.subspan(1)) {
    if (!isRun || !piece.isBare('*')) break;
    piece.isEscaped = true;
  }
}

std::string sourceOf(Pieces pieces) {
  std::string source;
  for (const Piece& piece : pieces) source.append(piece.isEscaped ? "\\" : "").append(piece.text);
  return source;
}

}  // namespace ff::prose
