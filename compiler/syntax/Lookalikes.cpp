#include "compiler/syntax/Lookalikes.h"

#include <algorithm>
#include <array>

#include "compiler/syntax/ForeignWords.h"
#include "compiler/syntax/PictureLine.h"
#include "compiler/syntax/StoryReader.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

bool isStatement(Excerpt line, LineParser& parser) {
  Parsed<CodeLine> parsed = parser.code(line);
  const auto* code = std::get_if<CodeLine>(&parsed);
  const auto* statement = code != nullptr ? std::get_if<ast::Statement>(code) : nullptr;
  const auto* lone = statement != nullptr ? std::get_if<ast::Evaluate>(&statement->node) : nullptr;
  return code != nullptr &&
         (lone == nullptr || std::holds_alternative<ast::Call>(lone->expression->node));
}

bool endsInJump(Excerpt line, LineParser& parser) {
  const std::size_t arrow = line.text.rfind("->");
  return arrow != std::string_view::npos && arrow > 0 && line.text[arrow - 1] != '\\' &&
         std::holds_alternative<ast::Jump>(parser.jump(line.slice(arrow)));
}

bool isOneName(std::string_view text) {
  for (text = unicode::trimStart(text); !text.empty();) {
    const unicode::Character letter = unicode::first(text);
    if (letter.code != '_' &&
        (!unicode::isNamePart(letter.code) || unicode::isUnspaced(letter.code)))
      return false;
    text.remove_prefix(letter.size);
    if (text.empty()) return true;
  }
  return false;
}

/// For a ChoiceScript command. A second asterisk would make it emphasis.
std::string_view adviceForCommand(std::string_view line) {
  if (!line.starts_with('*') || line.find('*', 1) != std::string_view::npos) return "";
  const std::string_view word = line.substr(1, line.find(' ') - 1);
  if (line.starts_with("*if (")) return "write it like `~ if gold > 3`";
  return word == unicode::folded(word) ? adviceForForeignWord(word) : "";
}

void warn(Diagnostics& diagnostics, Excerpt mark, std::string_view reason, std::string_view fix) {
  diagnostics.report(
      Code::LooksLikeCode, mark.range(),
      R"(this line is shown to the reader, because {}; {}, or write `\{}` if it is prose)", reason,
      fix, mark.text);
}

void warnIfProseHasPicture(Excerpt line, Diagnostics& diagnostics) {
  const std::size_t at = line.text.find("![");
  if (at == std::string_view::npos || isEscaped(line.text, at) || !pictureAtStartOf(line.slice(at)))
    return;
  warn(diagnostics, line.slice(at, 1), "a picture needs a line of its own", "give it one");
}

}  // namespace

void warnIfProseIsCode(Excerpt line, LineParser& parser, Diagnostics& diagnostics) {
  warnIfProseHasPicture(line, diagnostics);
  const char mark = line.text.front();
  if ((mark == '*' && endsInJump(line, parser)) || (mark == '~' && isStatement(line, parser))) {
    warn(diagnostics, line.slice(0, 1), fmt::format("no space follows its `{}`", mark), "add one");
  } else if (line.text.starts_with("+ ") && endsInJump(line, parser)) {
    warn(diagnostics, line.slice(0, 1), "only `*` starts a choice", "use that");
  } else if (const std::string_view advice = adviceForCommand(line.text); !advice.empty()) {
    warn(diagnostics, line.slice(0, 1), "`*` starts no command", advice);
  } else if (line.text.starts_with("= ") && isOneName(line.text.substr(1))) {
    warn(diagnostics, line.slice(0, 1), "a heading starts with `==`", "add an `=`");
  }
  for (const std::string_view arrow : std::array{"=>", "-->", "- >", "→"}) {
    if (line.text.starts_with(arrow) && isOneName(line.text.substr(arrow.size()))) {
      warn(diagnostics, line.slice(0, arrow.size()), "only `->` starts a jump", "use that");
    }
  }
}

void warnIfLabelHasOption(Excerpt line, LineParser& parser, Diagnostics& diagnostics) {
  std::size_t space = line.text.find(" [");
  while (space != std::string_view::npos &&
         unicode::trimEnd(line.text.substr(0, space)).ends_with(']')) {
    space = line.text.find(" [", space + 1);
  }
  const auto isWhole = [&](Excerpt part) {
    return std::holds_alternative<ast::Choice>(parser.choice(part));
  };
  // What comes before it is not whole if the bracket is inside an option or an insert.
  if (space == std::string_view::npos || !isWhole(line.slice(space + 1)) ||
      !isWhole(line.slice(0, space)))
    return;
  diagnostics.report(
      Code::LooksLikeCode, line.slice(space + 1, 1).range(),
      R"(this option is shown to the reader, because it follows the choice's text; move it to just after the `*`, or write `\[` if it is prose)");
}

void warnIfTitleHasOption(Excerpt title, Diagnostics& diagnostics) {
  const std::size_t space = title.text.find(" [allow ");
  if (space == std::string_view::npos) return;
  diagnostics.report(
      Code::LooksLikeCode, title.slice(space + 1, 1).range(),
      R"(this option is shown to the reader, because it is part of the title; move it before the `:`, or write `\[` if it is prose)");
}

}  // namespace ff
