#include "compiler/frontend/syntax/antlr/SyntaxHints.h"

#include <fmt/format.h>

#include <ranges>

#include "compiler/frontend/syntax/Keywords.h"

namespace ff {
namespace {

using Lexer = grammar::BookLexer;

/// Where the culprit stands: `Tilde` is any `~` line, `Opener` one that takes a body, and `Test`
/// one of those that picks a branch.
enum class HintContext : std::uint8_t {
  Anywhere,
  Condition,
  Tilde,
  Opener,
  Test,
  Def,
  Call,
  Insert,
  Option,
  Jump,
  Heading,
  Field
};

/// A pattern is tokens with a space between them. `a/b` is either token, `WORD` a name, a keyword
/// or a number, `NUMBER` a number, `OPTION` a choice's option, `STAT_OPTION` a stat's, and `END`
/// the end of the line. The first row that matches, with the culprit in or after its mistake,
/// explains the line.
struct SyntaxHint {
  HintContext context;
  std::string_view before;
  /// What is underlined.
  std::string_view mistake;
  std::string_view after;
  /// {0} is the mistake, {1} the token before it and {2} the token after it.
  std::string_view message;
  /// What takes the place of the mistake, and of {1} and {2} if it has them. {3} is the mistake
  /// without its spaces, and {4} its words with `_` between them.
  std::optional<std::string_view> fix;
};

using enum HintContext;

// clang-format off
constexpr auto kSyntaxHints = std::to_array<SyntaxHint>({
  // ---- Comparing
  {Condition, "", "= >", "", "`{0}` is the wrong way round; write `>=`", ">="},
  {Condition, "", "= <", "", "`{0}` is the wrong way round; write `<=`", "<="},
  {Anywhere, "", "< >", "", "`{0}` is not a comparison; write `!=`", "!="},
  {Condition, "", "== =", "", "`{0}` is not a comparison; write `==`", "=="},
  {Condition, "", "!= =", "", "`{0}` is not a comparison; write `!=`", "!="},
  {Condition, "", "</>/! =", "", "`{0}` has a space in it; remove the space", "{3}"},
  {Condition, "", "=", "", "`=` changes a variable; write `==` to compare", "=="},
  {Condition, "", "is not", "", "`{0}` is not a comparison; write `!=`", "!="},
  {Condition, "", "is/equals", "", "`{0}` is not a comparison; write `==`", "=="},
  {Anywhere, "", "has/count/visits", "WORD", "a call needs brackets; write `{0}({2})`", "{0}({2})"},
  {Anywhere, "and/or", "</>/<=/>=/==/!=", "", "each comparison needs both its sides; repeat what is compared before `{0}`"},
  {Anywhere, "", "?", "", "`?` has no meaning here; to pick one of two values, write `a if condition else b`"},

  // ---- Blocks
  {Tilde, "~", "else if", "", "`else if` is one word here; write `~ elif`", "elif"},
  {Tilde, "~", "end if/while/for/match/def", "END", "a block ends where its indentation does; remove this line", ""},
  {Opener, "", ":/then/do/{", "END", "a line needs no `{0}` before its body; remove it", ""},
  {Def, ")", ":", "WORD", "a procedure's result follows an arrow; write `-> {2}`", "{1} -> {2}"},
  {Test, "", ":/->/then", "", "a body cannot share a line with its `~`; indent it on the next one"},
  {Tilde, "~", "else", "WORD/(", "`else` takes no condition; write `~ elif`", "elif"},
  {Tilde, "", "~", "->", "a jump has no `~`; start the line with `->`", "{2}"},

  // ---- Changing variables
  {Tilde, "WORD", "+ +", "END", "there is no `++`; write `{1} += 1`", "{1} += 1"},
  {Tilde, "WORD", "- -", "END", "there is no `--`; write `{1} -= 1`", "{1} -= 1"},
  {Tilde, "~ WORD", "* =", "WORD END", "there is no `*=`; write `{1} = {1} * {2}`", "{1} = {1} * {2}"},
  {Tilde, "WORD", "* =", "", "there is no `*=`; write `{1} = {1} * …`"},
  {Tilde, "WORD", "= +", "", "`{0}` is the wrong way round; write `+=`", "+="},
  {Tilde, "WORD", "+/- =", "", "`{0}` has a space in it; remove the space", "{3}"},
  {Tilde, "WORD", ": =", "", "`{0}` does not set a variable; write `=`", "="},
  {Tilde, "~ WORD", "==", "", "`==` compares; write `=` to change `{1}`, or start with `~ if` to test it", "="},
  {Tilde, "~ var/let/const/stat WORD", "==", "", "`==` compares; write `=` to give `{1}` its value", "="},
  {Tilde, "~ WORD", "+/-", "", "`{0}` alone does not change `{1}`; write `{0}=`", "{0}="},
  {Tilde, "", "{ WORD }", "", "braces are only for prose and texts; remove them here", "{4}"},
  {Anywhere, "", "$", "WORD", "a name has no `$` before it; write `{2}`", "{2}"},

  // ---- Calls
  {Call, "(/, WORD", "=", "", "a named value takes a colon; write `{1}: …`", "{1}:"},
  {Anywhere, "", ",", ")", "nothing follows this comma; remove it", ""},
  {Call, "WORD/\"/)", "WORD/\"", "", "a comma or an operator is missing before this; add one", "{1}, {0}"},

  // ---- Declarations
  {Def, "(/,/ref", "WORD", ",/)", "`{0}` has no type; write it like `{0}: int`", "{0}: int"},
  {Def, "(/,", "int/bool/text/item/section WORD", "", "the name comes before the type; write it like `amount: int`"},
  {Def, "def", "WORD", "END", "a procedure's name is followed by brackets; write `{0}()`", "{0}()"},
  {Tilde, "~ title/author/description/id", ":/=", "", "`{1}` takes no `{0}`; write `~ {1} \"…\"`", "{1}"},
  {Tilde, "~ use", "WORD . WORD", "", "a file's name goes in quotes; write `\"{0}\"`", "\"{0}\""},
  {Tilde, "~ var/let/const", "WORD", "END", "`{0}` has no starting value; add one, like `= 0`", "{0} = 0"},
  {Tilde, "~ var/let/const/stat/item", "WORD - WORD", "", "a name cannot have a hyphen; write `_` instead", "{4}"},
  {Tilde, "~ var/let/const/stat", "WORD WORD", "=", "a name is one word; join its parts with `_`", "{4}"},
  {Tilde, "~ var/let/const/stat WORD", "NUMBER/\"/true/false", "", "an `=` is missing before the value; write `{1} = …`", "= {0}"},
  {Tilde, "~ item", "WORD WORD", "", "an item's name is one word; join its parts with `_`, or put a comma between two items", "{4}"},
  {Tilde, "~ enum", "WORD", "WORD", "a colon is missing after the enum's name; write `{0}:`", "{0}:"},
  {Tilde, "", ",", "WORD =", "each variable has a line of its own; start a new one for `{2}`"},
  {Tilde, "~ fact", "WORD", "=/:/END", "a fact says what it is about; write it like `item.{0}`", "item.{0}"},
  {Tilde, "", "[", "STAT_OPTION", "a stat's options come before its `=`; move this one there"},
  {Field, "", "WORD", ":/=", "a field's line starts with `~`; write `~ {0}`", "~ {0}"},

  // ---- Inserts and options
  {Insert, "", "{ }", "", "these braces are empty; put a value in them, or write `\\{{` for a plain brace", "\\{0}"},
  {Insert, "", "{ {", "", "an insert has single braces; write it like `{{gold}}`"},
  {Insert, "{", "~", "", R"(an insert holds one value; for a random one, write `{{pick(["a", "b"])}}`)"},
  {Insert, "{", "&", "", "phrases that take turns follow a word and a colon; write `{{cycle: a | b}}`"},
  {Insert, "", "|", "", R"(phrases follow a colon; write `{{condition: a | b}}` or `{{sequence: a | b}}`, or `\{{` for a plain brace)"},
  {Insert, "{ WORD", "=/+=/-=", "", "an insert cannot change a variable; do that on a `~` line, or write `==` to compare"},
  {Option, "", "[ ]", "", "these brackets are empty; put an option in them, or write `\\[` for a plain bracket", "\\{0}"},
  {Option, "", ",", "OPTION", "each option has its own brackets; write `] [` instead of the comma", "{1}] [{2}"},

  // ---- Jumps and headings
  {Jump, "->", "WORD - WORD", "END", "a section's name cannot have a hyphen; write `_` instead", "{4}"},
  {Jump, "-> WORD", "+/-/*", "", "a computed jump has its number in brackets; write it like `-> (here + 20) among 60, 70`"},
  {Jump, "", "[", "OPTION", "options stand before a choice's text; move this one to just after the `*`"},
  {Jump, "", "./!/,/;", "END", "a jump ends with its section's name; remove the `{0}`", ""},
  {Jump, "among/,", "WORD", "", "each section after `among` has its number; write it like `42: {0}`"},
  {Jump, "WORD", "if", "END", "a condition is missing after `{0}`; write it like `-> hoard if test_luck() else brawl`"},
  {Jump, "WORD", "then", "END", "a section is missing after `{0}`; write it like `-> dream then here`"},
  {Jump, "->", "WORD WORD", "END", "a section's name is one word; join its parts with `_`", "{4}"},
  {Heading, "", "== =/==", "", "a heading has exactly two `=`, before its name; write it like `== north_gate`, or start with `\\` for prose", "=="},
  {Heading, "WORD", "=/==", "", "a heading has `==` only before its name; remove the rest", ""},
  {Heading, "==", "WORD - WORD", "", "a section's name cannot have a hyphen; write `_` instead, or `:` before a title", "{4}"},
  {Heading, "== NUMBER", "WORD", "", "a section's name is one word; write `:` before a title", "{1}: {0}"},
  {Heading, "== WORD", "WORD", "END/:", "a section's name is one word; join its parts with `_`, or write `:` before a title", "{1}_{0}"},
  {Heading, "== WORD", "WORD", "", "a section's name is one word; join its parts with `_`, or write `:` before a title", "{1}: {0}"},
  {Heading, "== WORD", ".", "END", "a section's name has no `.`; remove it, or write `:` before a title", ""},
  {Heading, "== WORD", ".", "", "a section's name has no `.`; remove it, or write `:` before a title", ":"},
  {Heading, "[", "WORD", "", "a section has no option `{0}`; its only one is like `[allow unreachable-section]`"},

  // ---- Numbers
  {Anywhere, "WORD", "x", "NUMBER", "`x` does not multiply; write `*`", "*"},
  {Anywhere, "", ".. .", "", "a range has two dots; write `..`", ".."},
  {Anywhere, "NUMBER", ".", "NUMBER", "numbers are whole; count in smaller units, or remove the `.`"},
  {Tilde, "NUMBER", ",", "NUMBER", "a number has no commas in it; remove the `,`", "{1}{2}"},
});
// clang-format on

auto split(std::string_view text, char separator) {
  return text | std::views::split(separator) | std::views::transform([](auto part) {
           return std::string_view(part.begin(), part.end());
         });
}

std::size_t lengthOf(std::string_view pattern) {
  return std::ranges::distance(split(pattern, ' '));
}

class HintMatcher {
 public:
  HintMatcher(const FailedLine& failed, std::size_t culprit) : failed_(failed), culprit_(culprit) {}

  std::optional<Diagnostic> match(const SyntaxHint& hint) const {
    if (!isIn(hint.context)) return std::nullopt;
    const std::size_t before = lengthOf(hint.before);
    const std::size_t length = lengthOf(hint.mistake);
    const std::size_t whole = before + length + lengthOf(hint.after);
    for (std::size_t back = before; back < whole && back <= culprit_; ++back) {
      const std::size_t first = culprit_ - back + before;
      if (!matches(hint.before, first - before) || !matches(hint.mistake, first) ||
          !matches(hint.after, first + length)) {
        continue;
      }
      return explain(hint, first, first + length - 1);
    }
    return std::nullopt;
  }

 private:
  Diagnostic explain(const SyntaxHint& hint, std::size_t first, std::size_t last) const {
    const Excerpt mistake = failed_.excerpt(first, last);
    std::string unspaced;
    std::vector<std::string_view> words;
    for (std::size_t index = first; index <= last; ++index) {
      unspaced += failed_.word(index);
      if (failed_.isWord(index)) words.push_back(failed_.text(index));
    }
    const std::string joined = fmt::to_string(fmt::join(words, "_"));
    const auto filled = [&](std::string_view pattern) {
      return fmt::format(fmt::runtime(pattern), mistake.text, failed_.text(first - 1),
                         failed_.text(last + 1), unspaced, joined);
    };
    Diagnostic diagnostic(Code::Syntax, mistake.range(), "{}", filled(hint.message));
    if (!hint.fix) return diagnostic;
    const auto has = [&](std::string_view gap) {
      return hint.fix->find(gap) != std::string_view::npos;
    };
    const Excerpt changed =
        failed_.excerpt(has("{1}") ? first - 1 : first, has("{2}") ? last + 1 : last);
    return diagnostic.offer(Fix::replace(changed.range(), filled(*hint.fix)));
  }

  bool matches(std::string_view pattern, std::size_t index) const {
    return std::ranges::all_of(split(pattern, ' '),
                               [&](std::string_view token) { return isToken(token, index++); });
  }

  bool isToken(std::string_view alternatives, std::size_t index) const {
    const std::size_t type = failed_.type(index);
    return std::ranges::any_of(split(alternatives, '/'), [&](std::string_view wanted) {
      if (wanted == "WORD") return failed_.isWord(index);
      if (wanted == "NUMBER") return type == Lexer::NUMBER;
      if (wanted == "OPTION") return isKeyword(index, Keyword::ChoiceOption);
      if (wanted == "STAT_OPTION") return isKeyword(index, Keyword::StatOption);
      if (wanted == "END") return type == FailedLine::kEnd;
      return type != Lexer::TEXT && failed_.word(index) == wanted;
    });
  }

  bool startsWith(std::string_view keywords) const {
    return failed_.rule == LineRule::Code &&
           isToken(keywords, failed_.type(1) == Lexer::OVERRIDE ? 2 : 1);
  }

  bool startsWith(Keyword::Trait trait) const {
    if (failed_.rule != LineRule::Code) return false;
    const Keyword* keyword =
        findLineKeyword(failed_.word(failed_.type(1) == Lexer::OVERRIDE ? 2 : 1));
    return keyword != nullptr && keyword->has(trait);
  }

  bool isKeyword(std::size_t index, Keyword::Position position, unsigned traits = 0) const {
    const Keyword* keyword = findKeyword(failed_.word(index), position);
    return failed_.type(index) != Lexer::TEXT && keyword != nullptr && keyword->has(traits);
  }

  bool isInCall() const {
    const std::vector<std::size_t> open = failed_.openBefore(culprit_);
    if (open.empty() || failed_.type(open.back()) != Lexer::OPEN_PAREN) return false;
    return failed_.type(open.back() - 1) == Lexer::NAME && !startsWith("def");
  }

  bool isIn(HintContext context) const {
    switch (context) {
      case Condition:
        return !isInCall() && (startsWith(Keyword::TakesCondition) || isInConditionOption());
      case Tilde: return failed_.rule == LineRule::Code;
      case Opener: return startsWith(Keyword::OpensBlock);
      case Test:
        return (startsWith(Keyword::TakesCondition) || startsWith("else/case")) &&
               failed_.openBefore(culprit_).empty();
      case Def: return startsWith("def");
      case Call: return isInCall();
      case Insert: return failed_.enclosing(culprit_, Lexer::OPEN_BRACE).has_value();
      case Option: return failed_.enclosing(culprit_, Lexer::OPEN_BRACKET).has_value();
      case Jump: return failed_.rule == LineRule::Jump;
      case Heading: return failed_.rule == LineRule::Heading;
      case Field: return failed_.rule == LineRule::Field && culprit_ == 0;
      case Anywhere: break;
    }
    return true;
  }

  bool isInConditionOption() const {
    const std::vector<std::size_t> open = failed_.openBefore(culprit_);
    return !open.empty() && matches("[", open.front()) &&
           isKeyword(open.front() + 1, Keyword::ChoiceOption, Keyword::TakesCondition);
  }

  const FailedLine& failed_;
  std::size_t culprit_;
};

}  // namespace

std::optional<Diagnostic> findSyntaxHint(const FailedLine& failed, std::size_t culprit) {
  const HintMatcher matcher(failed, culprit);
  for (const SyntaxHint& hint : kSyntaxHints) {
    if (std::optional<Diagnostic> diagnostic = matcher.match(hint)) return diagnostic;
  }
  return std::nullopt;
}

}  // namespace ff
