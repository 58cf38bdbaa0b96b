#include "compiler/frontend/syntax/FileParts.h"

#include <algorithm>

#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "runtime/support/Unicode.h"

namespace ff {

namespace {

/// The word after a line's marker. An editor asks this of every heading and declaration after each
/// edit, which is too often to lex them all.
Excerpt wordAfter(std::string_view marker, Excerpt line) {
  return line.narrowedTo(
      leadingWordOf(unicode::trimStart(unicode::trimStart(line.text).substr(marker.size()))));
}

}  // namespace

Excerpt preambleOf(Excerpt file) { return file.slice(0, findHeading(file.text, 0)); }

std::vector<Excerpt> sectionsOf(Excerpt file) {
  std::vector<Excerpt> sections;
  for (Excerpt rest = file.slice(findHeading(file.text, 0)); !rest.text.empty();) {
    const std::size_t end = findHeading(rest.text, findLineBreak(rest.text));
    sections.push_back(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return sections;
}

Excerpt partAround(Excerpt file, std::uint32_t offset) {
  const std::vector<Excerpt> sections = sectionsOf(file);
  const auto next = std::ranges::upper_bound(sections, offset, {}, &Excerpt::offset);
  return next == sections.begin() ? preambleOf(file) : *std::prev(next);
}

Excerpt nameOfSection(Excerpt section) { return wordAfter("==", takeRawLine(section)); }

std::string_view titleOfSection(Excerpt section) {
  return splitHeading(takeRawLine(section)).title.text;
}

Excerpt contentOf(Excerpt part) {
  std::string_view text = part.text;
  for (std::string_view above = text; !above.empty(); text = above) {
    above = withoutFinalLineBreak(above);
    const std::size_t start = startOfLastLine(above);
    if (!isCommentLine(above.substr(start))) break;
    above = above.substr(0, start);
  }
  return part.narrowedTo(unicode::trim(text));
}

std::vector<Line> linesUpTo(Excerpt file, std::uint32_t offset) {
  std::vector<Line> lines;
  for (LineScanner scanner(partAround(file, offset));
       scanner.peek().kind != LineKind::EndOfFile && scanner.peek().content.offset <= offset;) {
    lines.push_back(scanner.take());
  }
  return lines;
}

std::optional<Token> tokenAt(Excerpt file, std::uint32_t offset) {
  const std::vector<Line> lines = linesUpTo(file, offset);
  if (lines.empty()) return std::nullopt;
  std::optional<Token> found;
  for (const Token& token : tokensOf(lines.back()).tokens) {
    const bool touches = token.at.offset <= offset && offset <= token.at.range().end;
    if (touches && (!found || found->role == TokenRole::Sign || found->role == TokenRole::Marker))
      found = token;
  }
  return found;
}

std::vector<Excerpt> useLinesOf(Excerpt file) {
  std::vector<Excerpt> uses;
  for (LineScanner scanner(preambleOf(file)); scanner.peek().kind != LineKind::EndOfFile;) {
    const Line line = scanner.take();
    if (line.kind == LineKind::Code && equalsIgnoringCase(wordAfter("~", line.content).text, "use"))
      uses.push_back(line.content);
  }
  return uses;
}

}  // namespace ff
