#include "compiler/frontend/format/ProsePrinter.h"

#include <algorithm>

#include "compiler/frontend/format/Wrap.h"
#include "compiler/frontend/syntax/Lookalikes.h"
#include "compiler/frontend/syntax/PictureLine.h"
#include "compiler/frontend/syntax/StoryReader.h"

namespace ff {
namespace {

using prose::Piece;
using prose::Pieces;
using prose::sourceOf;

bool isLineBreak(const Piece& piece) { return piece.isBare('\n'); }

/// Each keeps its line break, which the last lacks.
std::vector<Pieces> linesOf(Pieces text) {
  std::vector<Pieces> lines;
  while (!text.empty()) {
    const std::size_t end = std::ranges::find_if(text, isLineBreak) - text.begin();
    lines.push_back(text.first(std::min(end + 1, text.size())));
    text = text.subspan(lines.back().size());
  }
  return lines;
}

Pieces withoutBreak(Pieces line) {
  return isLineBreak(line.back()) ? line.first(line.size() - 1) : line;
}

/// A line break swallows the plain spaces before it.
void protectSpaceBeforeBreak(Pieces line) {
  const Pieces words = withoutBreak(line);
  if (!words.empty() && words.back().isBare(' ')) protect(words.back());
}

std::vector<std::string> verseLines(const ast::Text& text) {
  std::vector<Piece> pieces = prose::piecesOf(text);
  protectBack(pieces);
  for (const Pieces line : linesOf(pieces)) protectSpaceBeforeBreak(line);
  escapeMarkup(pieces);

  std::vector<std::string> source;
  for (const Pieces line : linesOf(pieces)) {
    const Pieces words = withoutBreak(line);
    source.push_back(words.empty() ? "|" : "| " + sourceOf(words));
    if (!words.empty() && words.back().isBlank()) source.back() += '\\';
  }
  if (source.empty()) source.emplace_back("|");
  return source;
}

void escapeBracketsAfterSpaces(Pieces words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (words[at - 1].isBare(' ') && words[at].isBare('[')) words[at].isEscaped = true;
  }
}

void keepOnOneLine(Pieces pieces) {
  for (Piece& piece : pieces) {
    if (isLineBreak(piece)) protect(piece);
  }
  protectFront(pieces);
  protectBack(pieces);
  escapeMarkup(pieces);
}

/// Escapes each `first` that stands before a `second`.
void escapeWhereBefore(char first, char second, Pieces words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (words[at - 1].isBare(first) && words[at].isBare(second)) words[at - 1].isEscaped = true;
  }
}

std::string pictureLine(const ast::Paragraph& picture) {
  std::vector<Piece> pieces = prose::piecesOf(picture.text);
  keepOnOneLine(pieces);
  escapeWhereBefore(']', '(', pieces);
  const std::string front = "![" + sourceOf(pieces) + "](";
  const std::string& file = picture.picture.text;
  const std::string line = front + file + ")";
  const std::optional<PictureMarkup> reread = pictureAtStartOf({line});
  return reread && reread->file.text == file ? line : front + "<" + file + ">)";
}

}  // namespace

// ---- Paragraphs

std::vector<std::string> ProsePrinter::paragraph(const ast::Paragraph& paragraph, int width) {
  if (paragraph.layout == Layout::SceneBreak) return {"* * *"};
  if (paragraph.layout == Layout::Verse) return verseLines(paragraph.text);
  if (paragraph.layout == Layout::Picture) return {pictureLine(paragraph)};
  return proseLines(paragraph.text, width);
}

std::vector<std::string> ProsePrinter::proseLines(const ast::Text& text, int width) {
  std::vector<Piece> pieces = prose::piecesOf(text);
  if (pieces.empty()) return {"\\"};
  protectBack(pieces);
  for (const Pieces line : linesOf(pieces)) {
    protectFront(withoutBreak(line));
    protectSpaceBeforeBreak(line);
  }
  escapeMarkup(pieces);
  escapeWhereBefore('!', '[', pieces);

  std::vector<std::string> source;
  for (const Pieces whole : linesOf(pieces)) {
    if (isLineBreak(whole.back())) whole.back() = {"\\", true};
    for (const Pieces line : wrap(whole, width)) {
      const std::string bare = sourceOf(line);
      const bool isProse = LineScanner({bare}).peek().kind == LineKind::Prose;
      if (!isProse || (!source.empty() && opensDialogue(bare))) escapeFront(line);
      escapeLookalike(line);
      source.push_back(sourceOf(line));
    }
  }
  return source;
}

void ProsePrinter::escapeLookalike(Pieces line) {
  const std::string source = sourceOf(line);
  const std::optional<Lookalike> found = findLookalike({source}, false, parser_);
  if (!found) return;
  for (std::size_t at = 0; at < found->sign.offset; line = line.subspan(1))
    at += sourceOf(line.first(1)).size();
  if (!line.empty()) escapeFront(line);
}

// ---- Labels and titles

std::string ProsePrinter::label(const ast::Text& text, bool isLast) {
  std::vector<Piece> pieces = prose::piecesOf(text);
  if (pieces.empty()) return R"({""})";
  keepOnOneLine(pieces);

  const std::string line = "* " + sourceOf(pieces);
  const bool isSceneBreak = isLast && LineScanner({line}).peek().kind == LineKind::SceneBreak;
  if (isSceneBreak || pieces.front().isBare('[')) escapeFront(pieces);
  if (isLast) escapeLastArrow(pieces);
  escapeOptions(pieces);
  return sourceOf(pieces);
}

void ProsePrinter::escapeLastArrow(Pieces label) {
  for (std::size_t at = label.size() - 1; at-- > 0;) {
    if (!label[at].isBare('-') || !label[at + 1].isBare('>')) continue;
    const std::string tail = sourceOf(label.subspan(at));
    label[at].isEscaped = std::holds_alternative<ast::Jump>(parser_.jump({tail}));
    return;
  }
}

void ProsePrinter::escapeOptions(Pieces label) {
  const std::string line = sourceOf(label);
  Diagnostics warnings;
  warnIfLabelHasOption({line}, parser_, warnings);
  if (!warnings.all().empty()) escapeBracketsAfterSpaces(label);
}

std::string ProsePrinter::title(const std::string& words) {
  ast::Text text;
  text.push_back({words});
  std::vector<Piece> pieces = prose::piecesOf(text);
  escapeMarkup(pieces);
  for (std::size_t at = 0; at + 1 < pieces.size(); ++at) {
    const bool isInUrl = at > 0 && (pieces[at - 1].isBare(':') || pieces[at - 1].text == "/");
    if (!isInUrl && pieces[at].isBare('/') && pieces[at + 1].isBare('/'))
      pieces[at].isEscaped = true;
  }

  const std::string line = ": " + sourceOf(pieces);
  Diagnostics warnings;
  warnIfTitleHasOption({line}, warnings);
  if (!warnings.all().empty()) {
    escapeBracketsAfterSpaces(pieces);
    if (pieces.front().isBare('[')) escapeFront(pieces);
  }
  return sourceOf(pieces);
}

}  // namespace ff
