#include "compiler/syntax/antlr/Explain.h"

#include <map>

#include "compiler/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using Lexer = grammar::BookLexer;
using Examples = std::map<std::string, std::string_view, std::less<>>;
constexpr std::size_t kEndOfLine = antlr4::Token::EOF;

/// How each kind of `~` line is written, by its first word.
const Examples& statementExamples() {
  static const Examples examples = {
      {"action", R"(~ action rest "Rest a while" [key r] [if tired])"},
      {"author", R"(~ author "Your Name")"},
      {"break", "~ break"},
      {"case", "~ case 1..3, 6"},
      {"const", "~ const TOLL = 3"},
      {"continue", "~ continue"},
      {"def", "~ def hurt(amount: int) -> bool"},
      {"description", R"(~ description "A sentence or two.")"},
      {"elif", "~ elif gold > 3"},
      {"else", "~ else"},
      {"end", R"(~ end "You go home.")"},
      {"enum", "~ enum Mood: calm, angry"},
      {"for", "~ for i in 1..3"},
      {"history", "~ history hero, score"},
      {"id", R"(~ id "my-book")"},
      {"if", "~ if gold > 3"},
      {"item", R"(~ item rope, silver_key "silver key")"},
      {"let", "~ let roll = 2d6"},
      {"lose", R"(~ lose "You drown.")"},
      {"match", "~ match 1d6"},
      {"override", "~ override const WOUND = 3"},
      {"record", "~ record Foe"},
      {"return", "~ return total"},
      {"setup", "~ setup"},
      {"start", "~ start gate"},
      {"stat", R"(~ stat FEAR [min 0] [label "Fear"] = 1d6)"},
      {"title", R"(~ title "My Book")"},
      {"use", R"(~ use classic` or `~ use "part2.ff")"},
      {"var", "~ var alarm = false"},
      {"when", "~ when FEAR > 9"},
      {"while", "~ while gold > 0"},
      {"win", R"(~ win "You are free.")"},
  };
  return examples;
}

const Examples& optionExamples() {
  static const Examples examples = {
      {"if", "[if has(rope)]"}, {"needs", "[needs gold >= 3]"},   {"once", "[once]"},
      {"for", "[for x in list]"}, {"key", R"([key word]` or `[key "two words"])"},
  };
  return examples;
}

/// What to write instead of a symbol from another language, or from a word processor.
std::string_view adviceForStray(std::string_view stray) {
  static const Examples advice = {
      {"&&", "write `and`"}, {"&", "write `and`"}, {"||", "write `or`"}, {"|", "write `or`"},
      {"!", "write `not`"},  {"#", "a comment starts with `//`"},
      {";", "write one statement on each line"},
      {"{", "braces belong in prose and in texts; a block is only indented"},
      {"−", "write `-`"},    {"–", "write `-`"},   {"—", "write `-`"},   {"×", "write `*`"},
      {"≥", "write `>=`"},   {"≤", "write `<=`"},  {"≠", "write `!=`"},  {"…", "write `..`"},
  };
  const std::string_view symbol = stray.substr(0, stray.front() < 0 || stray.front() > '~' ? unicode::first(stray).size : stray.size());
  if (const auto found = advice.find(symbol); found != advice.end()) return found->second;
  if (std::string_view("'“”„‘’«»").find(symbol) != std::string_view::npos) {
    return R"(a text goes between straight double quotes, "like this")";
  }
  return unicode::folded(symbol) != symbol ? "use the plain ASCII form of it" : "";
}

class Explainer {
 public:
  Explainer(const FailedLine& failed, std::size_t culprit) : failed_(failed), culprit_(culprit) {}

  Diagnostic explain() const {
    for (const auto cause : {&Explainer::unknownOption, &Explainer::unclosedBracket, &Explainer::strayCharacter,
                             &Explainer::habitFromElsewhere, &Explainer::reservedWord, &Explainer::unknownStatement}) {
      if (std::optional<Diagnostic> diagnostic = (this->*cause)()) return std::move(*diagnostic);
    }
    if (type(culprit_) == kEndOfLine) {
      return at(culprit_ - 1, fmt::format("something is missing after `{}`", text(culprit_ - 1)), howToWriteIt());
    }
    return at(culprit_, fmt::format("`{}` does not belong here", text(culprit_)), howToWriteIt());
  }

 private:
  std::size_t type(std::size_t index) const {
    return index < failed_.tokens.size() ? failed_.tokens[index]->getType() : kEndOfLine;
  }

  Excerpt excerpt(std::size_t index) const {
    const antlr4::Token& token = *failed_.tokens[std::min(index, failed_.tokens.size() - 1)];
    return excerptOf(failed_.line, token, token);
  }

  std::string_view text(std::size_t index) const { return excerpt(index).text; }
  std::string word(std::size_t index) const { return unicode::folded(text(index)); }

  Diagnostic at(std::size_t index, std::string_view problem, std::string_view advice) const {
    return Diagnostic(Code::Syntax, excerpt(index).range(), "{}", problem).suggest(std::nullopt, advice);
  }

  /// The brackets and quotes that are open just before token `end`, outermost first.
  std::vector<std::size_t> openBefore(std::size_t end) const {
    static const std::map<std::size_t, std::size_t> closers = {
        {Lexer::OPEN_PAREN, Lexer::CLOSE_PAREN}, {Lexer::OPEN_BRACKET, Lexer::CLOSE_BRACKET},
        {Lexer::OPEN_BRACE, Lexer::CLOSE_BRACE}, {Lexer::OPEN_QUOTE, Lexer::CLOSE_QUOTE}};
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < end; ++index) {
      if (closers.contains(type(index))) {
        open.push_back(index);
      } else if (!open.empty() && closers.at(type(open.back())) == type(index)) {
        open.pop_back();
      }
    }
    return open;
  }

  /// The bracket of the choice's option, or the brace of the insert, that holds the culprit.
  std::optional<std::size_t> enclosing(std::size_t bracket) const {
    const std::vector<std::size_t> open = openBefore(culprit_);
    const bool isStory = failed_.rule == LineRule::Choice || failed_.rule == LineRule::Prose;
    return isStory && !open.empty() && type(open.front()) == bracket ? std::optional(open.front()) : std::nullopt;
  }

  std::optional<Diagnostic> unknownOption() const {
    const auto bracket = enclosing(Lexer::OPEN_BRACKET);
    if (!bracket || optionExamples().contains(word(*bracket + 1))) return std::nullopt;
    Speller speller(text(*bracket + 1));
    for (const auto& [option, example] : optionExamples()) speller.consider(option);
    Diagnostic diagnostic = at(*bracket + 1, fmt::format("a choice has no option `{}`", text(*bracket + 1)), "");
    diagnostic.suggest(speller.guess(), "the options are `if`, `needs`, `once`, `key` and `for`.");
    diagnostic.message += R"( To start its text with a bracket, write `\[`)";
    return diagnostic;
  }

  std::optional<Diagnostic> unclosedBracket() const {
    const std::vector<std::size_t> open = openBefore(failed_.tokens.size());
    if (open.empty() || open.front() > culprit_) return std::nullopt;
    // What follows an unclosed insert or option was meant as prose, so its brackets mean nothing.
    const std::size_t index = *std::prev(std::ranges::upper_bound(open, culprit_));
    const std::string problem = fmt::format("this `{}` is never closed", text(index));
    switch (type(index)) {
      case Lexer::OPEN_BRACE: return at(index, problem, R"(add `}`, or write `\{` for a plain brace)");
      case Lexer::OPEN_BRACKET: return at(index, problem, "add `]`");
      case Lexer::OPEN_PAREN: return at(index, problem, "add `)`");
      default: return at(index, problem, R"(add `"` before the end of the line)");
    }
  }

  std::optional<Diagnostic> strayCharacter() const {
    if (type(culprit_) != Lexer::STRAY) return std::nullopt;
    const std::string_view advice = adviceForStray(text(culprit_));
    return at(culprit_, fmt::format("`{}` has no meaning here", text(culprit_)), advice.empty() ? howToWriteIt() : advice);
  }

  std::optional<Diagnostic> habitFromElsewhere() const {
    const bool isCode = failed_.rule == LineRule::Code;
    const bool isTest = type(1) == Lexer::IF || type(1) == Lexer::ELIF || type(1) == Lexer::WHILE || type(1) == Lexer::WHEN;
    if (type(culprit_) == Lexer::ASSIGN && ((isCode && isTest) || enclosing(Lexer::OPEN_BRACKET))) {
      return at(culprit_, "`=` changes a variable", "write `==` to compare");
    }
    if (isCode && type(culprit_) == Lexer::COLON && type(culprit_ + 1) == kEndOfLine) {
      return at(culprit_, "a line needs no `:` before its body", "remove it");
    }
    if (isCode && type(1) == Lexer::ELSE && type(2) == Lexer::IF) {
      return at(2, "`else if` is one word here", "write `~ elif`");
    }
    if (isCode && type(1) == Lexer::ARROW) return at(0, "a jump has no `~`", "start the line with `->`");
    if (type(culprit_ - 1) == Lexer::NUMBER && type(culprit_) == Lexer::DOT) {
      return at(culprit_, "numbers are whole", "count in smaller units, or remove the `.`");
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> reservedWord() const {
    const std::size_t before = type(culprit_ - 1);
    const bool wantsName = failed_.rule != LineRule::Prose && culprit_ >= 2 &&
                           (before == Lexer::VAR || before == Lexer::CONST || before == Lexer::LET ||
                            before == Lexer::STAT || before == Lexer::ITEM || before == Lexer::DEF);
    if (!wantsName) return std::nullopt;
    if (type(culprit_) == Lexer::DIE) {
      return at(culprit_, "`d` followed by digits is a die", "choose another name");
    }
    if (type(culprit_) >= Lexer::AND && type(culprit_) <= Lexer::ELSE) {
      return at(culprit_, fmt::format("`{}` is a word of the language", text(culprit_)), "choose another name");
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> unknownStatement() const {
    const bool startsWithTwoWords = failed_.rule == LineRule::Code && culprit_ == 2 && type(1) == Lexer::NAME &&
                                    (unicode::isNamePart(unicode::first(word(2) + ' ').code) || type(2) == Lexer::OPEN_QUOTE);
    if (!startsWithTwoWords) return std::nullopt;
    Speller speller(text(1));
    for (const auto& [keyword, example] : statementExamples()) speller.consider(keyword);
    return at(1, fmt::format("no statement starts with `{}`", text(1)), "")
        .suggest(speller.guess(), R"(a call is written `~ give(rope)`, a change `~ gold += 1`, and a plain tilde `\~`)");
  }

  std::string howToWriteIt() const {
    if (const auto bracket = enclosing(Lexer::OPEN_BRACKET)) {
      return fmt::format("write it like `{}`", optionExamples().at(word(*bracket + 1)));
    }
    switch (failed_.rule) {
      case LineRule::Heading:
        return R"(write it like `== north_gate: The Title` or `== 40`, or start with `\` for prose)";
      case LineRule::Jump:
        return "write it like `-> north_gate` or `-> (here + 20) among 60, 70 else yard`";
      case LineRule::Field: return "write a field like `~ worth: int = 1`";
      case LineRule::Choice:
      case LineRule::Prose: return R"(braces hold a value, like `{gold}`; write `\{` for a plain brace)";
      case LineRule::Code: break;
    }
    const bool skipsOverride = type(1) == Lexer::OVERRIDE && culprit_ > 2;
    const auto example = statementExamples().find(word(skipsOverride ? 2 : 1));
    return fmt::format("write it like `{}`",
                       example != statementExamples().end() ? example->second : "~ gold += 1` or `~ give(rope)");
  }

  const FailedLine& failed_;
  std::size_t culprit_;
};

}  // namespace

Diagnostic explainFailure(const FailedLine& failed, std::size_t culprit) {
  return Explainer(failed, culprit).explain();
}

std::vector<ast::Name> guessDeclaredNames(const FailedLine& failed) {
  std::vector<ast::Name> names;
  std::size_t previous = 0;
  bool declaresMany = false;
  for (const antlr4::Token* token : failed.tokens) {
    const Excerpt excerpt = excerptOf(failed.line, *token, *token);
    // A mistyped keyword is a name, so any word after the first of a `~` line counts.
    const bool followsKeyword = failed.rule == LineRule::Code && token->getTokenIndex() == 2;
    const bool isDeclared =
        declaresMany || followsKeyword || previous == Lexer::FOR || previous == Lexer::REF || previous == Lexer::DEF ||
        previous == Lexer::CONST || (failed.rule == LineRule::Heading && names.empty());
    if (isDeclared && !excerpt.text.empty() && (excerpt.text.front() == '_' || unicode::isNamePart(unicode::first(excerpt.text).code))) {
      names.push_back({ast::sectionNameOf(excerpt.text), excerpt.range()});
    }
    previous = token->getType();
    declaresMany |= token->getTokenIndex() == 1 && (previous == Lexer::ITEM || previous == Lexer::ENUM);
  }
  return names;
}

}  // namespace ff
