#include "compiler/frontend/syntax/Lookalikes.h"

#include <algorithm>
#include <array>

#include "compiler/frontend/syntax/ForeignWords.h"
#include "compiler/frontend/syntax/PictureLine.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// What starts an item of a list. The private ones are Word's, from the Symbol and Wingdings fonts.
constexpr std::u32string_view kBullets =
    U"*+-‐‑‒–—−•‣⁃∙·・･◦○●▪▫■□◆◇♦❖▸▹►▶➢➤✓✔☐>＊∗﹡－\uF0B7\uF0A7\uF0D8";

bool isLowerAscii(char letter) { return letter >= 'a' && letter <= 'z'; }

/// `code` is what would follow the `~`.
bool isStatement(std::string_view code, LineParser& parser) {
  const std::string line = fmt::format("~ {}", code);
  Parsed<CodeLine> parsed = parser.code({line});
  const auto* read = std::get_if<CodeLine>(&parsed);
  const auto* statement = read != nullptr ? std::get_if<ast::Statement>(read) : nullptr;
  const auto* lone = statement != nullptr ? std::get_if<ast::Evaluate>(&statement->node) : nullptr;
  return read != nullptr &&
         (lone == nullptr || std::holds_alternative<ast::Call>(lone->expression->node));
}

/// The arrow of a jump that ends the line, or an empty excerpt.
Excerpt findClosingArrow(Excerpt line, std::string_view arrow, LineParser& parser) {
  if (line.text.find(arrow.back()) == kNowhere) return {};
  const std::size_t at = line.text.rfind(arrow);
  if (at == kNowhere || at == 0 || isEscaped(line.text, at)) return {};
  const std::string jump = fmt::format("->{}", line.text.substr(at + arrow.size()));
  return std::holds_alternative<ast::Jump>(parser.jump({jump})) ? line.slice(at, arrow.size())
                                                                : Excerpt{};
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

/// ChoiceScript's. A second asterisk would make it emphasis.
std::optional<Lookalike> findCommand(Excerpt line, LineParser& parser) {
  if (!line.text.starts_with('*') || line.text.find('*', 1) != kNowhere) return std::nullopt;
  const std::string_view word = line.text.substr(1, line.text.find(' ') - 1);
  const ForeignWord condition{"write it like `~ if gold > 3`", "~ if"};
  const ForeignWord* command = line.text.starts_with("*if (") ? &condition : findForeignWord(word);
  if (command == nullptr || word != unicode::folded(word)) return std::nullopt;

  Lookalike found{line.slice(0, 1), std::nullopt, "`*` starts no command",
                  std::string(command->advice)};
  if (!command->start) return found;
  const std::string mended =
      fmt::format("{}{}", *command->start, line.text.substr(word.size() + 1));
  const bool isSound =
      mended.starts_with('~')
          ? isStatement(mended.substr(1), parser)
          : mended.empty() || std::holds_alternative<ast::Jump>(parser.jump({mended}));
  if (isSound) found.wholeLine = Fix::replace(line.range(), mended);
  return found;
}

/// `•`, `--`, `1.`, `a)`, `(1)` or Word's `o` and a tab. Empty if the line starts with none.
Excerpt bulletOf(Excerpt line) {
  const std::string_view text = line.text;
  if (const auto [code, size] = unicode::first(text); kBullets.find(code) != kNowhere)
    return line.slice(0, text.starts_with("--") ? 2 : size);
  if (text.starts_with("o\t")) return line.slice(0, 1);
  const std::size_t start = text.starts_with('(') ? 1 : 0;
  const std::size_t end = std::max(text.find_first_not_of("0123456789", start), start + 1);
  if (end >= text.size() - 1 || text[start] == '\\') return {};
  // A capital and a full stop are more likely an initial.
  const bool takesStop = start == 0 && (isDigit(text.front()) || isLowerAscii(text.front()));
  const bool isNumbered = (text[end] == ')' || (text[end] == '.' && takesStop)) &&
                          unicode::isBlank(unicode::first(text.substr(end + 1)).code);
  return line.slice(0, isNumbered ? end + 1 : 0);
}

bool startsWithOption(std::string_view label, LineParser& parser) {
  return label.starts_with('[') && std::holds_alternative<ast::Choice>(parser.choice({label}));
}

/// A dash also starts speech, and a bullet a list, so the rest must be shaped like a choice too.
std::optional<Lookalike> findBulletedChoice(Excerpt line, bool hasBody, LineParser& parser) {
  const Excerpt bullet = bulletOf(line);
  const std::string_view rest = line.text.substr(bullet.text.size());
  if (bullet.text.empty() || rest.empty()) return std::nullopt;
  const Excerpt label = line.narrowedTo(unicode::trimStart(rest));
  // An item of a list often ends in a full stop.
  Excerpt arrow = findClosingArrow(
      label.text.ends_with('.') ? label.slice(0, label.text.size() - 1) : label, "->", parser);
  for (const std::string_view wrong : kWrongArrows) {
    if (arrow.text.empty()) arrow = findClosingArrow(label, wrong, parser);
  }
  // `- SKILL 7 → 8` tells of a change.
  if (!arrow.text.empty() && arrow.text != "->" &&
      isDigit(unicode::trimEnd(label.text.substr(0, arrow.offset - label.offset)).back()))
    arrow = {};

  const bool isAsterisk = bullet.text == "*";
  const bool mayBeEmphasis = isAsterisk && rest.find('*') != kNowhere;
  if (arrow.text.empty() && (mayBeEmphasis || !(hasBody || startsWithOption(label.text, parser))))
    return std::nullopt;

  Lookalike found{bullet, label.text.size() < rest.size() ? "*" : "* ",
                  isAsterisk ? "no space follows its `*`" : "only `*` starts a choice",
                  isAsterisk ? "add one" : "use that"};
  if (unicode::isPunctuation(unicode::first(bullet.text).code)) return found;
  found.sign = bullet.text.ends_with('.') || bullet.text.ends_with(')')
                   ? bullet.slice(bullet.text.size() - 1)
                   : arrow;
  return found.sign.text.empty() ? std::nullopt : std::optional(found);
}

/// `Go north -> 12` and `You walk on. -> cave`, but not `Paris -> Rome` or `SKILL 7 -> 8`.
std::optional<Lookalike> findJumpAfterProse(Excerpt line, LineParser& parser) {
  const Excerpt arrow = findClosingArrow(line, "->", parser);
  if (arrow.text.empty()) return std::nullopt;
  const std::size_t at = arrow.offset - line.offset;
  const std::string_view words = unicode::trimEnd(line.text.substr(0, at));
  const bool hasEscapedBullet = words.substr(0, words.find(' ')).find('\\') != kNowhere;
  const char32_t last = unicode::last(words).code;
  const bool endsSentence = std::u32string_view(U".!?…。！？").find(last) != kNowhere;
  const bool leadsToNumber = isDigits(unicode::trim(line.text.substr(at + 2))) &&
                             unicode::isNamePart(last) && !isDigit(words.back());
  if (hasEscapedBullet || !(endsSentence || leadsToNumber)) return std::nullopt;
  return Lookalike{line, fmt::format("* {}", line.text), "an arrow after prose is no jump",
                   "start a choice with `* `, or give a jump a line of its own", arrow};
}

std::optional<Lookalike> findMistypedJump(Excerpt line) {
  const auto startingWith = [&](std::string_view arrow) -> std::optional<Lookalike> {
    if (!line.text.starts_with(arrow) || !isOneName(line.text.substr(arrow.size())))
      return std::nullopt;
    return Lookalike{line.slice(0, arrow.size()), "->", "only `->` starts a jump", "use that"};
  };
  for (const std::string_view arrow : kWrongArrows) {
    if (std::optional<Lookalike> found = startingWith(arrow)) return found;
  }
  return startingWith("-->");
}

/// `= loft: The Loft`, `=loft=`, Markdown's `## loft` and Twine's `:: loft`.
std::optional<Lookalike> findMistypedHeading(Excerpt line, LineParser& parser) {
  for (const std::string_view mark : {"= =", "=", "＝＝", "＝", "###", "##", "#", "::"}) {
    if (!line.text.starts_with(mark)) continue;
    const bool isEquals = !mark.starts_with('#') && !mark.starts_with(':');
    const std::string_view rest = line.text.substr(mark.size());
    // `#1` is a number, and `#tag` a tag.
    if (mark.starts_with('#') && !rest.starts_with(' ')) break;
    const std::string_view name =
        rest.substr(0, isEquals ? std::min(rest.find_first_of(":="), findComment(rest)) : kNowhere);
    const std::string heading = fmt::format("== {}", name);
    const bool hasOption = isEquals && name.find("[allow ") != kNowhere &&
                           std::holds_alternative<ast::Section>(parser.heading({heading}));
    if (!isOneName(unicode::trimEnd(name)) && !hasOption) break;
    return Lookalike{line.slice(0, mark.size()), "==", "a heading starts with `==`",
                     mark == "=" ? "add an `=`" : "use that"};
  }
  return std::nullopt;
}

/// Much prose would parse, such as `if only`, `friend(s)` and `A = 1`, so this asks for a sign of
/// code that prose hardly has.
bool hasShapeOfStatement(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t(+-="));
  const std::string_view rest = unicode::trimStart(line.substr(word.size()));
  if (rest.starts_with("+=") || rest.starts_with("-=") || rest == "()") return true;
  // `STAMINA = STAMINA - 2`
  if (!word.empty() && rest.starts_with('=')) {
    const std::string_view value = unicode::trimStart(rest.substr(1));
    const std::string_view change =
        value.starts_with(word) ? unicode::trimStart(value.substr(word.size())) : "";
    if (change.starts_with('+') || change.starts_with('-')) return true;
  }
  if (!isLowerAscii(line.front())) return false;
  if (line.substr(word.size()).starts_with('(')) {
    constexpr auto kEndings =
        std::to_array<std::string_view>({"(s)", "(es)", "(e)", "(n)", "(en)", "(er)", "(a)", "(as)",
                                         "(os)", "(x)", "(ne)", "(in)"});
    return std::ranges::count(kEndings, rest) == 0;
  }
  if (rest.starts_with('=')) {
    const std::string_view value = unicode::trimStart(rest.substr(1));
    return word.size() > 1 &&
           (value == "true" || value == "false" ||
            value.find_first_of("0123456789(\"[") != kNowhere || word.find('_') != kNowhere);
  }
  if (word == "win" || word == "lose") return rest.starts_with('"');
  constexpr auto kKeywords = std::to_array<std::string_view>({"if", "elif", "while", "let"});
  if (std::ranges::count(kKeywords, word) == 0) return false;
  const std::size_t sign = rest.find_first_of("=<>(_");
  return sign != kNowhere && (rest[sign] != '(' || (sign > 0 && rest[sign - 1] != ' '));
}

std::optional<Lookalike> findMistypedStatement(Excerpt line, LineParser& parser) {
  for (const std::string_view tilde : {"~", "～", "〜", "∼", "˜"}) {
    if (!line.text.starts_with(tilde)) continue;
    const std::string_view code = line.text.substr(tilde.size());
    if (!isStatement(code, parser)) return std::nullopt;
    const Excerpt mark = line.slice(0, tilde.size());
    if (tilde == "~") return Lookalike{mark, "~ ", "no space follows its `~`", "add one"};
    return Lookalike{mark, unicode::trimStart(code) == code ? "~ " : "~",
                     "only `~` starts a statement", "use that"};
  }
  if (!hasShapeOfStatement(line.text) || !isStatement(line.text, parser)) return std::nullopt;
  return Lookalike{line, fmt::format("~ {}", line.text), "a statement starts with `~ `", "add that",
                   line.slice(line.text.find_first_of("(+-=!<>\"_"), 1)};
}

void warn(const Lookalike& found, Diagnostics& diagnostics) {
  diagnostics
      .report(Code::LooksLikeCode, found.at.range(),
              R"(this line is shown to the reader, because {}; {}, or write `\{}` if it is prose)",
              found.reason, found.fix, found.sign.text)
      .offer(found.wholeLine)
      .offer(Fix::escape(found.sign.range()))
      .replacement = found.replacement;
}

void warnIfProseHasPicture(Excerpt line, Diagnostics& diagnostics) {
  const std::size_t at = line.text.find("![");
  if (at == kNowhere || isEscaped(line.text, at) || !pictureAtStartOf(line.slice(at))) return;
  warn({line.slice(at, 1), std::nullopt, "a picture needs a line of its own", "give it one"},
       diagnostics);
}

}  // namespace

std::optional<Lookalike> findLookalike(Excerpt line, bool hasBody, LineParser& parser) {
  // Most lines start with a word, and need not be held against every mark.
  if (!unicode::isNamePart(unicode::first(line.text).code)) {
    if (auto command = findCommand(line, parser)) return command;
    if (auto jump = findMistypedJump(line)) return jump;
    if (auto heading = findMistypedHeading(line, parser)) return heading;
  }
  if (auto choice = findBulletedChoice(line, hasBody, parser)) return choice;
  if (auto statement = findMistypedStatement(line, parser)) return statement;
  return findJumpAfterProse(line, parser);
}

void warnIfProseIsCode(Excerpt line, bool hasBody, LineParser& parser, Diagnostics& diagnostics) {
  warnIfProseHasPicture(line, diagnostics);
  if (const std::optional<Lookalike> found = findLookalike(line, hasBody, parser))
    warn(*found, diagnostics);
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
  const Excerpt bracket = line.slice(space + 1, 1);
  const Excerpt label = line.narrowedTo(unicode::trimEnd(line.text));
  const std::string_view option = label.text.substr(space + 1);
  Diagnostic& warning = diagnostics.report(
      Code::LooksLikeCode, bracket.range(),
      R"(this option is shown to the reader, because it follows the choice's text; move it to just after the `*`, or write `\[` if it is prose)");
  if (option.ends_with(']')) {
    warning.offer(
        Fix::replace(label.range(), fmt::format("{} {}", option, label.text.substr(0, space))));
  }
  warning.offer(Fix::escape(bracket.range()));
}

void warnIfTitleHasOption(Excerpt title, Diagnostics& diagnostics) {
  const std::size_t space = title.text.find(" [allow ");
  if (space == std::string_view::npos) return;
  const Excerpt bracket = title.slice(space + 1, 1);
  const Excerpt whole = title.narrowedTo(unicode::trimEnd(title.text));
  Diagnostic& warning = diagnostics.report(
      Code::LooksLikeCode, bracket.range(),
      R"(this option is shown to the reader, because it is part of the title; move it before the `:`, or write `\[` if it is prose)");
  if (whole.text.ends_with(']')) {
    warning.offer(Fix::replace(
        whole.range(), fmt::format("{}{}", whole.text.substr(space), whole.text.substr(0, space))));
  }
  warning.offer(Fix::escape(bracket.range()));
}

}  // namespace ff
