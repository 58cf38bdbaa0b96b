#include "compiler/frontend/syntax/StoryReader.h"

#include "compiler/frontend/syntax/Lookalikes.h"
#include "compiler/frontend/syntax/PictureLine.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

Excerpt trimmed(Excerpt excerpt) { return excerpt.narrowedTo(unicode::trim(excerpt.text)); }

std::optional<Parsed<ast::Statement>> explainMissingJump(Excerpt choice) {
  if (const std::size_t at = choice.text.rfind(R"(\->)"); at != std::string_view::npos) {
    Diagnostic escaped(
        Code::Syntax, choice.slice(at, 1).range(),
        R"(this `\` makes the arrow part of the choice's text, so the choice leads nowhere; remove it, or put a space after it to show a backslash)");
    escaped.offer(Fix::remove(escaped.range));
    return SyntaxError{std::move(escaped)};
  }
  for (const std::string_view arrow : kWrongArrows) {
    if (const std::size_t at = choice.text.rfind(arrow); at != std::string_view::npos) {
      Diagnostic wrong(Code::Syntax, choice.slice(at, arrow.size()).range(),
                       "`{}` is not a jump; write `->`", arrow);
      wrong.replacement = "->";
      return SyntaxError{std::move(wrong)};
    }
  }
  return std::nullopt;
}

Excerpt wordsOfVerse(Excerpt line) {
  const Excerpt rest = line.slice(1);
  return rest.text.empty() ? rest : rest.slice(unicode::first(rest.text).size);
}

bool continuesParagraph(const BlockLines& lines, LineKind kind) {
  const Line& next = lines.peek();
  return lines.hasMore() && next.kind == kind && !next.followsBlank &&
         !opensDialogue(next.content.text);
}

ast::Statement readPicture(Excerpt line, LineParser& parser, Diagnostics& diagnostics) {
  const PictureMarkup markup = pictureAtStartOf(line).value_or(PictureMarkup{});
  ProseBuilder description;
  if (std::optional<SyntaxError> error = parser.prose(markup.description, description)) {
    diagnostics.add(std::move(error->diagnostic));
    return {line.range(), ast::Broken{}};
  }
  description.trimEnd();
  return {line.range(),
          ast::Paragraph{Layout::Picture,
                         description.finish(),
                         {unicode::normalized(markup.file.text), markup.file.range()}}};
}

/// Prose under a dash or a number is likely to be the rest of its item. Under an asterisk it is
/// not, unless it closes an emphasis.
bool looksLikeBodyOf(const Line& line, const Line& next) {
  if (next.indent.width <= line.indent.width) return false;
  if (next.kind != LineKind::Prose)
    return next.kind == LineKind::Jump || next.kind == LineKind::Code;
  return line.content.text.starts_with('*') &&
         next.content.text.find('*') == std::string_view::npos;
}

}  // namespace

bool opensDialogue(std::string_view line) {
  return line.starts_with("—") || line.starts_with("–") || line.starts_with("--");
}

bool isEscaped(std::string_view text, std::size_t at) {
  const std::size_t lastOther = text.substr(0, at).find_last_not_of('\\');
  return (at - (lastOther + 1)) % 2 == 1;
}

std::size_t findComment(std::string_view text) {
  std::size_t at = text.find("//");
  while (at != std::string_view::npos && at > 0 &&
         (text[at - 1] == ':' || text[at - 1] == '/' || isEscaped(text, at))) {
    at = text.find("//", at + 1);
  }
  return at;
}

std::size_t findLastArrow(std::string_view choice) {
  const std::size_t arrow = choice.rfind("->");
  return arrow == std::string_view::npos || isEscaped(choice, arrow) ? std::string_view::npos
                                                                     : arrow;
}

HeadingParts splitHeading(Excerpt line) {
  const Excerpt words = line.slice(0, findComment(line.text));
  const Excerpt code = words.slice(0, words.text.find(':'));
  const Excerpt colon = words.slice(code.text.size(), 1);
  return {code, colon, trimmed(words.slice(code.text.size() + colon.text.size())),
          line.slice(words.text.size())};
}

ast::Statement readParagraph(BlockLines& lines, LineParser& parser, Diagnostics& diagnostics) {
  const LineKind kind = lines.peek().kind;
  if (kind == LineKind::Picture) return readPicture(lines.take().content, parser, diagnostics);
  const SourceRange range = lines.peek().content.range();
  ProseBuilder prose;
  if (kind == LineKind::SceneBreak) {
    lines.take();
    prose.addPlain("* * *");
    return {range, ast::Paragraph{Layout::SceneBreak, prose.finish()}};
  }

  bool isBroken = false;
  do {
    const Line line = lines.take();
    Excerpt words = line.content;
    if (kind == LineKind::Verse) {
      words = wordsOfVerse(words);
    } else {
      warnIfProseIsCode(words, looksLikeBodyOf(line, lines.peek()), parser, diagnostics);
      prose.joinLine(words.text);
    }
    if (std::optional<SyntaxError> error = parser.prose(words, prose)) {
      diagnostics.add(std::move(error->diagnostic));
      isBroken = true;
    }
    if (kind == LineKind::Verse && (words.text.empty() || !prose.endsLine())) prose.addLineBreak();
  } while (continuesParagraph(lines, kind));

  if (isBroken) return {range, ast::Broken{}};
  prose.trimEnd();
  return {range,
          ast::Paragraph{kind == LineKind::Verse ? Layout::Verse : Layout::Prose, prose.finish()}};
}

ChoiceLine readChoiceLine(Excerpt line, bool hasBody, LineParser& parser,
                          Diagnostics& diagnostics) {
  const Excerpt rest = trimmed(line.slice(1));
  const std::size_t arrow = findLastArrow(rest.text);
  warnIfLabelHasOption(rest.slice(0, arrow), parser, diagnostics);
  if (arrow == std::string_view::npos) return {parser.choice(rest), explainMissingJump(rest)};

  const Excerpt tail = rest.slice(arrow);
  if (const std::size_t comment = findComment(tail.text); comment != std::string_view::npos) {
    return {parser.choice(rest),
            SyntaxError{{Code::Syntax, tail.slice(comment).range(),
                         "a comment cannot end a choice; give it a line of its own"}}};
  }
  Parsed<ast::Jump> jump = parser.jump(tail);
  if (auto* error = std::get_if<SyntaxError>(&jump))
    return {parser.choice(rest), std::move(*error)};
  // Words such as `-> left then right` can be a label's own.
  const auto& read = std::get<ast::Jump>(jump);
  if (hasBody && (read.then || read.condition)) return {parser.choice(rest), std::nullopt};
  // With the space after it, a last backslash is itself and not a line break.
  const Excerpt label = trimmed(rest.slice(0, arrow));
  return {parser.choice(label.text.ends_with('\\') ? rest.slice(0, arrow) : label),
          ast::Statement{tail.range(), std::get<ast::Jump>(std::move(jump))}};
}

Parsed<ast::Section> readHeading(Excerpt line, LineParser& parser, Diagnostics& diagnostics) {
  const HeadingParts parts = splitHeading(line);
  Parsed<ast::Section> parsed = parser.heading(parts.code);
  auto* section = std::get_if<ast::Section>(&parsed);
  if (section == nullptr || parts.colon.text.empty()) return parsed;

  warnIfTitleHasOption(
      line.slice(parts.code.text.size(), parts.comment.offset - parts.colon.offset), diagnostics);
  ProseBuilder title;
  if (std::optional<SyntaxError> error = parser.prose(parts.title, title)) {
    return SyntaxError{std::move(error->diagnostic), {{section->name}}};
  }
  title.trimEnd();
  for (const ast::TextPart& part : title.finish()) {
    if (part.insert) {
      Diagnostic error(Code::Syntax, part.insert->range,
                       R"(a section's title cannot insert a value; write `\{{` for a plain brace)");
      error.offer(Fix::escape(
          line.slice(line.text.rfind('{', error.range.begin - line.offset), 1).range()));
      return SyntaxError{std::move(error), {{section->name}}};
    }
    section->title += part.words;
  }
  return parsed;
}

}  // namespace ff
