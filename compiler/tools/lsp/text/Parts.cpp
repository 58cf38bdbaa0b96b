#include "compiler/tools/lsp/text/Parts.h"

#include <algorithm>

#include "compiler/frontend/source/LineBreaks.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// The start of the first heading's line from `from` on, or else the end of the text.
std::size_t findHeading(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find("==", from); at != std::string_view::npos;
       at = text.find("==", at + findLineBreak(text.substr(at)))) {
    const std::size_t start = startOfLastLine(text.substr(0, at));
    if (unicode::trimStart(text.substr(start, at - start)).empty()) return start;
  }
  return text.size();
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

Excerpt nameOfSection(Excerpt section) {
  const Excerpt heading = takeRawLine(section);
  const std::string_view rest = heading.text.substr(heading.text.find("==") + 2);
  return heading.narrowedTo(leadingWordOf(unicode::trimStart(rest)));
}

std::string_view titleOfSection(Excerpt section) {
  const std::vector<Token> tokens = tokensIn(takeRawLine(section));
  const auto title = std::ranges::find(tokens, Role::Text, &Token::role);
  return title != tokens.end() ? title->at.text : "";
}

Excerpt contentOf(Excerpt part) {
  std::string_view text = part.text;
  for (std::string_view above = text; !above.empty(); text = above) {
    above = withoutFinalLineBreak(above);
    const std::size_t start = startOfLastLine(above);
    if (!unicode::trimStart(above.substr(start)).starts_with("//")) break;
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
    if (touches && (!found || found->role == Role::Sign || found->role == Role::Marker))
      found = token;
  }
  return found;
}

std::vector<Excerpt> useLinesOf(Excerpt file) {
  std::vector<Excerpt> uses;
  for (LineScanner scanner(preambleOf(file)); scanner.peek().kind != LineKind::EndOfFile;) {
    const Line line = scanner.take();
    if (line.kind != LineKind::Code) continue;
    const std::string_view word = leadingWordOf(unicode::trimStart(line.content.text.substr(1)));
    if (Token{Role::Keyword, {word}}.is("use")) uses.push_back(line.content);
  }
  return uses;
}

}  // namespace ff::lsp
