#include "compiler/frontend/fightscript/antlr/Explain.h"

#include <fmt/format.h>

#include "compiler/frontend/fightscript/ScriptWords.h"
#include "compiler/frontend/fightscript/antlr/Indentation.h"
#include "compiler/frontend/source/Speller.h"

namespace ff::fight {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::size_t kLongestQuote = 40;

Words directions() { return spellingsIn({ScriptWord::Group::Direction}); }

class ScriptExplainer {
 public:
  ScriptExplainer(const Tokens& tokens, const TokenLine& line, std::size_t at, Phase phase)
      : tokens_(tokens), line_(line), at_(at), phase_(phase) {}

  Diagnostic explain() const {
    const std::string_view found = isAtEnd() ? "" : tokens_.excerptOf(*line_.words[at_]).text;
    if (found.starts_with("//") || found.starts_with("—") || found.starts_with("–"))
      return refuse("this does not start a comment", "write `--` or `#`");
    if (line_.level == Level::Action && at_ > 0) return explainAfterVerb();
    if (at_ == 0 || isOperator(at_ - 1)) return explainOperand();
    if (is(at_, Lexer::AND) && !is(at_ - 1, Lexer::IS) && !followsSubject()) return explainAnd();
    if (followsSubject()) return expected("`IS`", {"IS"}, "write it like `DISTANCE IS 2`");
    if (is(at_ - 1, Lexer::IS) && !followsArgument()) return explainArgument();
    return refuse(fmt::format("{} cannot follow {}", quoted(at_), quoted(at_ - 1)),
                  line_.level == Level::Condition
                      ? "join conditions with `&` or `|`, or end the line here"
                      : "join alternatives with `|`, or end the line here");
  }

 private:
  bool isAtEnd() const { return at_ == line_.words.size(); }

  bool is(std::size_t index, std::size_t type) const {
    return index < line_.words.size() && line_.words[index]->getType() == type;
  }

  bool isOperator(std::size_t index) const { return is(index, Lexer::OR) || is(index, Lexer::AND); }

  bool followsSubject() const {
    return line_.level == Level::Condition && (at_ == 1 || isOperator(at_ - 2)) &&
           !is(at_ - 1, Lexer::DEFAULT) && !is(at_ - 1, Lexer::ANY);
  }

  /// A name can be any word, even `IS`.
  bool followsArgument() const { return is(at_ - 2, Lexer::IS); }

  Diagnostic explainOperand() const {
    const Words legal = wordsOf(line_.level, phase_);
    if (isAtEnd() || isOperator(at_)) {
      const std::string side = at_ == 0 ? "before " + quoted(at_) : "after " + quoted(at_ - 1);
      return refuse(fmt::format("there is nothing {}", side),
                    fmt::format("remove it, or write {}", listOf(legal)));
    }
    if (is(at_, Lexer::DEFAULT) || is(at_, Lexer::ANY)) {
      if (line_.level == Level::Condition) return refuseJoinedDefault();
    } else if (const std::optional<Level> usual = usualLevelOf(*line_.words[at_])) {
      return refuse(fmt::format("{} belongs in {}, and this line is indented as {}", quoted(at_),
                                describe(*usual), describe(line_.level)),
                    fmt::format("change its indentation, or write {}", listOf(legal)));
    }
    return expected(describe(line_.level), legal, "write " + listOf(legal));
  }

  Diagnostic explainAnd() const {
    if (line_.level == Level::Condition) return refuseJoinedDefault();
    Diagnostic diagnostic = refuse(fmt::format("{} joins only conditions", quoted(at_)),
                                   "write `|` for one or the other");
    diagnostic.replacement = "|";
    return diagnostic;
  }

  Diagnostic refuseJoinedDefault() const {
    return refuse("`DEFAULT` cannot be joined to a condition with `&`",
                  "remove it, or put it on a line of its own");
  }

  Diagnostic explainArgument() const {
    if (is(at_ - 2, Lexer::DISTANCE))
      return expected("a distance", {}, "write a whole number from 1, like `DISTANCE IS 2`");
    if (is(at_ - 2, Lexer::DIRECTION))
      return expected("a direction", directions(), "write " + listOf(directions()));
    return expected("a name", {},
                    phase_ == Phase::Menu
                        ? "write a character's or a stage's, like `NAME IS PEST`"
                        : "write a character's, `CRATE` or `BOLT`, like `NAME IS PEST`");
  }

  Diagnostic explainAfterVerb() const {
    if (isOperator(at_)) {
      return refuse(fmt::format("{} cannot join actions", quoted(at_)),
                    "put each on a line of its own, and the fighter takes them in turn");
    }
    const bool takesDirection =
        at_ == 1 && !is(0, Lexer::SELECT) && !is(0, Lexer::WAIT) && !is(0, Lexer::STEP);
    if (takesDirection)
      return expected("a direction", directions(), "write " + listOf(directions()));
    return refuse(fmt::format("{} cannot follow {}", quoted(at_), quoted(at_ - 1)),
                  "end the line here");
  }

  Diagnostic expected(std::string_view what, const Words& legal, const std::string& advice) const {
    if (isAtEnd() || isOperator(at_))
      return refuse(fmt::format("{} needs {} after it", quoted(at_ - 1), what), advice);
    Diagnostic diagnostic = refuse(fmt::format("{} is not {}", quoted(at_), what), advice);
    Speller speller(line_.words[at_]->getText());
    for (const std::string_view words : legal) speller.consider(words.substr(0, words.find(' ')));
    if (const std::optional<std::string>& guess = speller.guess()) {
      diagnostic.message += fmt::format(" (did you mean `{}`?)", *guess);
      diagnostic.replacement = guess;
    }
    return diagnostic;
  }

  Diagnostic refuse(std::string_view problem, std::string_view advice) const {
    const std::uint32_t end = tokens_.excerptOf(line_).range().end;
    const SourceRange range =
        isAtEnd() ? SourceRange{end, end} : tokens_.excerptOf(*line_.words[at_]).range();
    return {Code::Syntax, range, "{}; {}", problem, advice};
  }

  std::string quoted(std::size_t index) const {
    const std::string_view word = tokens_.excerptOf(*line_.words[index]).text;
    return word.size() > kLongestQuote ? "this word" : fmt::format("`{}`", word);
  }

  const Tokens& tokens_;
  const TokenLine& line_;
  std::size_t at_;
  Phase phase_;
};

}  // namespace

Words wordsOf(Level level, Phase phase) {
  using Group = ScriptWord::Group;
  const bool isMenu = phase == Phase::Menu;
  switch (level) {
    case Level::Trigger: return spellingsIn({Group::Trigger, Group::Default});
    case Level::Event:
      return isMenu ? spellingsIn({Group::MenuEvent})
                    : spellingsIn({Group::SightEvent, Group::Default});
    case Level::Condition:
      return isMenu ? Words{"NAME IS", "DEFAULT"}
                    : Words{"NAME IS", "DISTANCE IS", "DIRECTION IS", "DEFAULT"};
    case Level::Action: break;
  }
  return isMenu ? spellingsIn({Group::Select}) : spellingsIn({Group::Action, Group::AimedAction});
}

std::string listOf(const Words& words) {
  if (words.size() == 1) return fmt::format("`{}`", words.front());
  return fmt::format("`{}` or `{}`", fmt::join(words.begin(), words.end() - 1, "`, `"),
                     words.back());
}

Diagnostic explain(const Tokens& tokens, const TokenLine& line, std::size_t at, Phase phase) {
  return ScriptExplainer(tokens, line, at, phase).explain();
}

}  // namespace ff::fight
