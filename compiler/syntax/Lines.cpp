#include "compiler/syntax/Lines.h"

#include "compiler/source/Sources.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kTabWidth = 4;

Indent indentOf(std::string_view blanks) {
  Indent indent;
  while (!blanks.empty()) {
    const unicode::Character blank = unicode::first(blanks);
    if (blank.code == '\t') {
      indent.marks += '\t';
      indent.width += kTabWidth;
    } else if (blank.code == ' ' ||
               (blank.size > 1 && unicode::width(blanks.substr(0, blank.size)) > 0)) {
      indent.marks += ' ';
      indent.width += 1;
    }
    blanks.remove_prefix(blank.size);
  }
  return indent;
}

bool isOnlyAsterisks(std::string_view text) {
  while (text.starts_with('*')) text = unicode::trimStart(text.substr(1));
  return text.empty();
}

LineKind kindOf(std::string_view text) {
  if (text.starts_with("==")) return LineKind::Heading;
  if (text.starts_with("->")) return LineKind::Jump;
  if (isOnlyAsterisks(text)) return LineKind::SceneBreak;
  if (text.size() > 1 && !unicode::isBlank(unicode::first(text.substr(1)).code))
    return LineKind::Prose;
  switch (text.front()) {
    case '*': return LineKind::Choice;
    case '~': return LineKind::Code;
    case '|': return LineKind::Verse;
    default: return LineKind::Prose;
  }
}

}  // namespace

Line LineScanner::take() {
  Line line = std::move(line_);
  advance();
  return line;
}

void LineScanner::advance() {
  bool followsBlank = false;
  while (!rest_.text.empty()) {
    const Excerpt raw = rest_.slice(0, lengthOfLine(rest_.text));
    rest_ = rest_.slice(raw.text.size());
    rest_ = rest_.slice(lengthOfLineEnd(rest_.text));

    const Excerpt content = raw.narrowedTo(unicode::trim(raw.text));
    if (content.text.empty()) {
      followsBlank = true;
    } else if (!content.text.starts_with("//")) {
      line_ = {kindOf(content.text), indentOf(raw.text.substr(0, content.offset - raw.offset)),
               content, followsBlank};
      return;
    }
  }
  line_ = {.content = rest_};
}

}  // namespace ff
