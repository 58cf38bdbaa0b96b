#include "compiler/frontend/syntax/antlr/Explain.h"

#include <fmt/format.h>

#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/syntax/ForeignWords.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "compiler/frontend/syntax/antlr/StrayCharacters.h"
#include "compiler/frontend/syntax/antlr/SyntaxHints.h"

namespace ff {
namespace {

using Lexer = grammar::BookLexer;

/// "`if`, `needs` and `for`"
std::string listOfChoiceOptions() {
  const std::vector<std::string_view> words = wordsAt(Keyword::ChoiceOption);
  return fmt::format("`{}` and `{}`", fmt::join(words.begin(), words.end() - 1, "`, `"),
                     words.back());
}

/// It is a view of the line, so that the line's tokens are at hand.
class LineExplainer : FailedLine {
 public:
  LineExplainer(const FailedLine& failed, std::size_t culprit)
      : FailedLine(failed), culprit_(culprit) {}

  Diagnostic explain() const {
    for (const auto cause : {&LineExplainer::unknownOption, &LineExplainer::unclosedBracket,
                             &LineExplainer::habitOfOtherDice, &LineExplainer::reservedWord,
                             &LineExplainer::unknownStatement, &LineExplainer::quotedSection,
                             &LineExplainer::commonMistake, &LineExplainer::strayCharacter,
                             &LineExplainer::unopenedBracket, &LineExplainer::unquotedText,
                             &LineExplainer::missingElse}) {
      if (std::optional<Diagnostic> diagnostic = (this->*cause)()) return std::move(*diagnostic);
    }
    const std::size_t found = type(culprit_);
    const bool comesTooSoon =
        found == kEnd || found == Lexer::CLOSE_PAREN || found == Lexer::CLOSE_BRACKET ||
        (found == Lexer::CLOSE_BRACE && enclosing(culprit_, Lexer::OPEN_BRACE));
    if (comesTooSoon) {
      return at(culprit_ - 1, fmt::format("something is missing after `{}`", text(culprit_ - 1)),
                howToWriteIt());
    }
    return at(culprit_, fmt::format("`{}` does not belong here", text(culprit_)), howToWriteIt());
  }

 private:
  Diagnostic at(std::size_t index, std::string_view problem, std::string_view advice) const {
    return Diagnostic(Code::Syntax, excerpt(index).range(), "{}", problem)
        .suggest(std::nullopt, advice);
  }

  SourceRange rangeOf(std::size_t index) const { return excerpt(index).range(); }

  /// The index of the last token that is not the end of the line.
  std::size_t lastToken() const {
    return tokens.size() - (type(tokens.size() - 1) == kEnd ? 2 : 1);
  }

  const Keyword* optionAfter(std::size_t bracket) const {
    return findKeyword(word(bracket + 1), Keyword::ChoiceOption);
  }

  std::optional<Diagnostic> commonMistake() const { return findSyntaxHint(*this, culprit_); }

  std::optional<Diagnostic> quotedSection() const {
    if (rule != LineRule::Jump || type(culprit_ - 1) != Lexer::ARROW ||
        type(culprit_) != Lexer::OPEN_QUOTE)
      return std::nullopt;
    Diagnostic diagnostic = at(culprit_, "a section's name has no quotes", "remove them");
    if (type(culprit_ + 2) != Lexer::CLOSE_QUOTE) return diagnostic;
    return diagnostic.offer(
        Fix::replace(excerpt(culprit_, culprit_ + 2).range(), std::string(text(culprit_ + 1))));
  }

  std::optional<Diagnostic> unknownOption() const {
    const auto bracket = enclosing(culprit_, Lexer::OPEN_BRACKET);
    if (!bracket || optionAfter(*bracket) != nullptr) return std::nullopt;
    if (type(*bracket + 1) == kEnd || type(*bracket + 1) == Lexer::CLOSE_BRACKET)
      return std::nullopt;
    Speller speller(text(*bracket + 1));
    speller.considerAll(wordsAt(Keyword::ChoiceOption));
    Diagnostic diagnostic =
        at(*bracket + 1, fmt::format("a choice has no option `{}`", text(*bracket + 1)), "");
    diagnostic.suggest(speller.guess(), fmt::format("the options are {}.", listOfChoiceOptions()));
    diagnostic.message += R"( To start its text with a bracket, write `\[`)";
    return diagnostic.offer(Fix::escape(rangeOf(*bracket)));
  }

  std::optional<Diagnostic> unclosedBracket() const {
    const std::vector<std::size_t> open = openBefore(tokens.size());
    if (open.empty() || open.front() > culprit_) return std::nullopt;
    // What follows an unclosed insert or option was meant as prose, so its brackets mean nothing.
    const std::size_t index = *std::prev(std::ranges::upper_bound(open, culprit_));
    const std::string problem = fmt::format("this `{}` is never closed", text(index));
    // It belongs where the line stops making sense.
    const auto closing = [&](const char* closer) {
      return culprit_ > index + 1 ? std::optional(Fix::insert(rangeOf(culprit_ - 1).end, closer))
                                  : std::nullopt;
    };
    switch (type(index)) {
      case Lexer::OPEN_BRACE:
        return at(index, problem, R"(add `}`, or write `\{` for a plain brace)")
            .offer(closing("}"))
            .offer(Fix::escape(rangeOf(index)));
      case Lexer::OPEN_BRACKET: return at(index, problem, "add `]`").offer(closing("]"));
      case Lexer::OPEN_PAREN: return at(index, problem, "add `)`").offer(closing(")"));
      default: break;
    }
    const Excerpt rest = excerpt(index, lastToken());
    if (std::optional<Fix> fix = straightenCloser(rest))
      return at(index, problem, R"(close it with a straight `"`, not a curly one)").offer(fix);
    return at(index, problem, R"(add `"` before the end of the line)")
        .offer(Fix::insert(rest.range().end, "\""));
  }

  std::optional<Diagnostic> habitOfOtherDice() const {
    if (rule != LineRule::Dice) return std::nullopt;
    if (type(culprit_) == Lexer::OPEN_KEYWORD)
      return at(culprit_, "this `[` is never closed", "add `]`");
    if (type(culprit_) == Lexer::ASSIGN)
      return at(culprit_, "`=` has no meaning here", "write `==` to compare");
    if (text(culprit_) != "!") return std::nullopt;
    return at(culprit_, "`!` has no meaning here", "exploding dice are written like `2x6`");
  }

  std::optional<Diagnostic> strayCharacter() const {
    if (type(culprit_) != Lexer::STRAY) return std::nullopt;
    const auto [advice, fix] = adviceForStray(excerpt(culprit_), line);
    return at(culprit_, fmt::format("`{}` has no meaning here", text(culprit_)),
              advice.empty() ? howToWriteIt() : advice)
        .offer(fix);
  }

  std::optional<Diagnostic> unopenedBracket() const {
    if (type(culprit_) != Lexer::CLOSE_PAREN && type(culprit_) != Lexer::CLOSE_BRACKET)
      return std::nullopt;
    const std::vector<std::size_t> open = openBefore(culprit_);
    const bool isParen = type(culprit_) == Lexer::CLOSE_PAREN;
    if (!open.empty() && type(open.back()) == (isParen ? Lexer::OPEN_PAREN : Lexer::OPEN_BRACKET))
      return std::nullopt;
    return at(culprit_, fmt::format("this `{}` closes nothing", text(culprit_)),
              fmt::format("remove it, or add its `{}`", isParen ? '(' : '['))
        .offer(Fix::remove(rangeOf(culprit_)));
  }

  std::optional<Diagnostic> unquotedText() const {
    if (rule != LineRule::Code || !isWord(culprit_)) return std::nullopt;
    if (type(culprit_ - 1) == Lexer::CLOSE_QUOTE && type(culprit_ + 1) != kEnd &&
        excerpt(culprit_ - 1).range().end == excerpt(culprit_).offset) {
      return at(culprit_ - 1, R"(this `"` ends the text)", R"(write `\"` for a quote inside one)")
          .offer(escapeInnerQuotes());
    }
    if (!hasTrait(text(1), Keyword::TakesText) || !isWord(2)) return std::nullopt;
    const Excerpt words = excerpt(2, lastToken());
    return Diagnostic(Code::Syntax, excerpt(2, tokens.size()).range(),
                      "a text goes between double quotes; {}", howToWriteIt())
        .offer(Fix::replace(words.range(), inStraightQuotes(words.text)));
  }

  /// The quote before the culprit and the next one, which the lexer took to start another text.
  std::optional<Fix> escapeInnerQuotes() const {
    for (std::size_t next = culprit_; type(next) != kEnd; ++next) {
      if (type(next) != Lexer::OPEN_QUOTE) continue;
      const SourceRange quoted{rangeOf(culprit_ - 1).begin, rangeOf(next).end};
      const Excerpt words = line.slice(rangeOf(culprit_).begin - line.offset,
                                       rangeOf(next).begin - rangeOf(culprit_).begin);
      return Fix::replace(quoted, fmt::format(R"(\"{}\")", words.text));
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> missingElse() const {
    if (type(culprit_) != Lexer::CLOSE_BRACE && type(culprit_) != kEnd) return std::nullopt;
    // The first `if` of a `~` line, or of an option, is not an expression's.
    for (std::size_t after = culprit_; after > 2 && type(after - 1) != Lexer::ELSE; --after) {
      const std::size_t index = after - 1;
      if (type(index) == Lexer::IF && type(index - 1) != Lexer::OPEN_BRACKET &&
          rule != LineRule::Jump) {
        return at(index, "this `if` has no `else`",
                  type(culprit_) == Lexer::CLOSE_BRACE
                      ? "add one, or write it like `{has(lamp): lit}`"
                      : R"(write it like `"lit" if has(lamp) else ""`)");
      }
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> reservedWord() const {
    const std::size_t before = type(culprit_ - 1);
    const bool wantsName =
        rule != LineRule::Prose && culprit_ >= 2 &&
        (before == Lexer::VAR || before == Lexer::CONST || before == Lexer::LET ||
         before == Lexer::STAT || before == Lexer::ITEM || before == Lexer::DEF);
    if (!wantsName) return std::nullopt;
    if (type(culprit_) == Lexer::DIE) {
      return at(culprit_, "`d` followed by digits is a die", "choose another name");
    }
    if (isReserved(text(culprit_))) {
      return at(culprit_, fmt::format("`{}` is a word of the language", text(culprit_)),
                "choose another name");
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> unknownStatement() const {
    const bool startsWithTwoWords = rule == LineRule::Code && culprit_ == 2 &&
                                    type(1) == Lexer::NAME &&
                                    (isWord(2) || type(2) == Lexer::OPEN_QUOTE);
    if (!startsWithTwoWords) return std::nullopt;
    const std::string problem = fmt::format("no statement starts with `{}`", text(1));
    if (const ForeignWord* foreign = findForeignWord(text(1))) {
      Diagnostic diagnostic = at(1, problem, foreign->advice);
      if (foreign->start)
        diagnostic.offer(Fix::replace(excerpt(0, 1).range(), std::string(*foreign->start)));
      return diagnostic;
    }
    Speller speller(text(1));
    speller.considerAll(wordsAt(Keyword::Declaration)).considerAll(wordsAt(Keyword::Statement));
    return at(1, problem, "")
        .suggest(speller.guess(),
                 fmt::format(
                     R"(write `~ {0}(…)` for a call, `~ {0} = …` for a change, or `\~` for prose)",
                     text(1)))
        .offer(Fix::escape(rangeOf(0)));
  }

  std::string howToWriteIt() const {
    if (const auto bracket = enclosing(culprit_, Lexer::OPEN_BRACKET)) {
      const Keyword* option = optionAfter(*bracket);
      return fmt::format("write it like `{}`", option != nullptr ? option->example : "[once]");
    }
    switch (rule) {
      case LineRule::Heading:
        return R"(write it like `== north_gate: The Title` or `== 40`, or start with `\` for prose)";
      case LineRule::Jump:
        return "write it like `-> north_gate`, `-> hoard if lucky else brawl` or `-> (here + 20) "
               "among 60, 70 else yard`";
      case LineRule::Dice:
        return "write it like `2d6+3`, `4d6kh3` or `[strength]d4`, with no space inside dice";
      case LineRule::Field: return "write a field like `~ worth: int = 1`";
      case LineRule::Choice:
      case LineRule::Prose:
        return R"(braces hold a value, like `{gold}`; write `\{` for a plain brace)";
      case LineRule::Code: break;
    }
    const bool skipsOverride =
        (type(1) == Lexer::OVERRIDE || type(1) == Lexer::PRIVATE) && culprit_ > 2;
    const Keyword* keyword = findLineKeyword(word(skipsOverride ? 2 : 1));
    return fmt::format("write it like `{}`",
                       keyword != nullptr ? keyword->example : "~ gold += 1` or `~ give(rope)");
  }

  std::size_t culprit_;
};

}  // namespace

Diagnostic explainFailure(const FailedLine& failed, std::size_t culprit) {
  return LineExplainer(failed, culprit).explain();
}

}  // namespace ff
