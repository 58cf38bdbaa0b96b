#include "compiler/syntax/StoryReader.h"

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool opensDialogue(std::string_view line) {
  return line.starts_with("—") || line.starts_with("–") || line.starts_with("--");
}

bool isEscaped(std::string_view text, std::size_t at) {
  const std::size_t lastOther = text.substr(0, at).find_last_not_of('\\');
  return (at - (lastOther + 1)) % 2 == 1;
}

std::size_t findLastArrow(std::string_view text) {
  const std::size_t arrow = text.rfind("->");
  return arrow == kNowhere || isEscaped(text, arrow) ? kNowhere : arrow;
}

/// The `//` of a URL starts none.
std::size_t findComment(std::string_view text) {
  std::size_t at = text.find("//");
  while (at != kNowhere && at > 0 && (text[at - 1] == ':' || text[at - 1] == '/' || isEscaped(text, at))) {
    at = text.find("//", at + 1);
  }
  return at;
}

Excerpt trimmed(Excerpt excerpt) { return excerpt.narrowedTo(unicode::trim(excerpt.text)); }

bool isStatement(Excerpt line, LineParser& parser) {
  Parsed<CodeLine> parsed = parser.code(line);
  const auto* code = std::get_if<CodeLine>(&parsed);
  const auto* statement = code != nullptr ? std::get_if<ast::Statement>(code) : nullptr;
  const auto* lone = statement != nullptr ? std::get_if<ast::Evaluate>(&statement->node) : nullptr;
  return code != nullptr && (lone == nullptr || std::holds_alternative<ast::Call>(lone->expression->node));
}

/// `~win` and `*Go -> cave` are prose by the rules, but hardly by intent.
void warnIfMeantAsCode(Excerpt line, LineParser& parser, Diagnostics& diagnostics) {
  const char mark = line.text.front();
  const std::size_t arrow = mark == '*' ? findLastArrow(line.text) : kNowhere;
  const bool isChoice = arrow != kNowhere && std::holds_alternative<ast::Jump>(parser.jump(line.slice(arrow)));
  if (isChoice || (mark == '~' && isStatement(line, parser))) {
    diagnostics.report(Code::LooksLikeCode, line.slice(0, 1).range(),
                       R"(this line is shown to the reader, because no space follows its `{0}`; add one, or write `\{0}` if it is prose)", mark);
  }
}

Excerpt wordsOfVerse(Excerpt line) {
  const Excerpt rest = line.slice(1);
  return rest.text.empty() ? rest : rest.slice(unicode::first(rest.text).size);
}

bool continuesParagraph(const BlockLines& lines, LineKind kind) {
  const Line& next = lines.peek();
  return lines.hasMore() && next.kind == kind && !next.followsBlank && !opensDialogue(next.content.text);
}

}  // namespace

ast::Statement readParagraph(BlockLines& lines, LineParser& parser, Diagnostics& diagnostics) {
  const LineKind kind = lines.peek().kind;
  const SourceRange range = lines.peek().content.range();
  ProseBuilder prose;
  if (kind == LineKind::SceneBreak) {
    lines.take();
    prose.addPlain("* * *");
    return {range, ast::Paragraph{Layout::SceneBreak, prose.finish()}};
  }

  bool isBroken = false;
  do {
    Excerpt words = lines.take().content;
    if (kind == LineKind::Verse) {
      words = wordsOfVerse(words);
    } else {
      warnIfMeantAsCode(words, parser, diagnostics);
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
  return {range, ast::Paragraph{kind == LineKind::Verse ? Layout::Verse : Layout::Prose, prose.finish()}};
}

ChoiceLine readChoiceLine(Excerpt line, LineParser& parser) {
  const Excerpt rest = trimmed(line.slice(1));
  const std::size_t arrow = findLastArrow(rest.text);
  if (arrow == kNowhere) return {parser.choice(rest)};

  const Excerpt tail = rest.slice(arrow);
  if (const std::size_t comment = findComment(tail.text); comment != kNowhere) {
    return {parser.choice(rest),
            SyntaxError{{Code::Syntax, tail.slice(comment).range(), "a comment cannot end a choice; give it a line of its own"}}};
  }
  Parsed<ast::Jump> jump = parser.jump(tail);
  if (auto* error = std::get_if<SyntaxError>(&jump)) return {parser.choice(rest), std::move(*error)};
  return {parser.choice(trimmed(rest.slice(0, arrow))), ast::Statement{tail.range(), std::get<ast::Jump>(std::move(jump))}};
}

Parsed<ast::Section> readHeading(Excerpt line, LineParser& parser) {
  line = line.slice(0, findComment(line.text));
  const std::size_t colon = line.text.find(':');
  Parsed<ast::Section> parsed = parser.heading(line.slice(0, colon));
  auto* section = std::get_if<ast::Section>(&parsed);
  if (section == nullptr || colon == kNowhere) return parsed;

  ProseBuilder title;
  if (std::optional<SyntaxError> error = parser.prose(trimmed(line.slice(colon + 1)), title)) {
    return SyntaxError{std::move(error->diagnostic), {section->name}};
  }
  title.trimEnd();
  for (const ast::TextPart& part : title.finish()) {
    if (part.insert) {
      return SyntaxError{{Code::Syntax, part.insert->range, R"(a section's title cannot insert a value; write `\{{` for a plain brace)"},
                         {section->name}};
    }
    section->title += part.words;
  }
  return parsed;
}

}  // namespace ff
