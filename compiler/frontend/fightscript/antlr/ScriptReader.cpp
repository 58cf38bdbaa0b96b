#include "compiler/frontend/fightscript/ScriptReader.h"

#include <fmt/format.h>

#include <limits>

#include "compiler/frontend/fightscript/antlr/Explain.h"
#include "compiler/frontend/fightscript/antlr/Indentation.h"
#include "grammar/FightScriptParser.h"
#include "runtime/support/Numbers.h"

namespace ff::fight {
namespace {

using Parser = grammar::FightScriptParser;
using antlr4::ParserRuleContext;
using arena::Action;
using arena::Direction;

struct ScriptParseAborted {
  std::size_t tokenIndex;
};

/// Stops at the first token that does not fit.
class ScriptBailStrategy : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* /*parser*/) override {}

  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    throw ScriptParseAborted{parser->getCurrentToken()->getTokenIndex()};
  }

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& /*error*/) override {
    recoverInline(parser);
  }
};

/// For words that the lexer lists in the order of an enum's members.
template <typename Term>
Term termOf(const antlr4::Token& word, std::size_t firstWord, Term firstTerm) {
  return static_cast<Term>(static_cast<std::size_t>(firstTerm) + word.getType() - firstWord);
}

Direction directionOf(const antlr4::Token& word) {
  switch (word.getType()) {
    case Lexer::ANY: return Direction::Any;
    case Lexer::TOWARD: return Direction::Toward;
    case Lexer::AWAY: return Direction::Away;
    default: return termOf(word, Lexer::UP, Direction::Up);
  }
}

std::optional<Action> actionOf(const antlr4::Token& verb) {
  if (verb.getType() == Lexer::SELECT) return std::nullopt;
  return termOf(verb, Lexer::WAIT, Action::Wait);
}

bool meansDefault(const antlr4::Token& word) {
  return word.getType() == Lexer::DEFAULT || word.getType() == Lexer::ANY;
}

/// Turns the parser's tree into a script, and checks that each word suits its trigger.
class ScriptReader {
 public:
  ScriptReader(Excerpt source, Diagnostics& diagnostics)
      : diagnostics_(diagnostics),
        tokens_(source, diagnostics),
        list_(tokens_.withIndentation()),
        stream_(&list_),
        parser_(&stream_) {
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<ScriptBailStrategy>());
    // Every line is also a `strayLine`, and the first alternative is the one that is meant.
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  std::vector<TriggerLine> readTriggers() {
    return readAll<TriggerLine>(parser_.script()->trigger());
  }

 private:
  template <typename Node, typename Tree>
  std::vector<Node> readAll(const std::vector<Tree*>& trees) {
    std::vector<Node> nodes;
    for (Tree* tree : trees) {
      if (tree->skippedLine() != nullptr) continue;
      const TokenLine& line = tokens_.lineOf(*tree->start);
      if (tree->strayLine() != nullptr && !line.isMisindented) explainStray(*tree, line);
      if (std::optional<Node> node = read(*tree)) nodes.push_back(std::move(*node));
    }
    return nodes;
  }

  /// The children of a faulty line are read too, for their own errors.
  template <typename Node, typename Child, typename Alternatives, typename Children>
  std::optional<Node> readLine(const ParserRuleContext& tree, const Alternatives& alternatives,
                               const Children& children) {
    const TokenLine& line = tokens_.lineOf(*tree.start);
    const std::size_t earlierErrors = diagnostics_.all().size();
    Node node{tokens_.excerptOf(line).range()};
    for (auto* alternative : alternatives)
      node.alternatives.push_back({rangeOf(*alternative), valueOf(*alternative)});
    const bool isSound =
        !alternatives.empty() && !line.isMisindented && diagnostics_.all().size() == earlierErrors;
    if (isSound && children.empty()) reportNoChildren(line);
    node.children = readAll<Child>(children);
    return isSound && !node.children.empty() ? std::optional(std::move(node)) : std::nullopt;
  }

  std::optional<TriggerLine> read(Parser::TriggerContext& tree) {
    std::vector<Parser::TriggerWordContext*> words;
    if (tree.triggerLine() != nullptr) words = tree.triggerLine()->triggerWord();
    const auto menus = std::ranges::count_if(words, [](auto* word) { return word->MENU(); });
    phase_ = menus == 0 ? Phase::Fight : Phase::Menu;
    if (menus > 0 && menus < std::ssize(words)) {
      diagnostics_.report(Code::Syntax, tokens_.excerptOf(tokens_.lineOf(*tree.start)).range(),
                          "`MENU` cannot share its lines with another trigger, since no action "
                          "suits both; give each a block of its own");
      words.clear();
    }
    if (words.empty() || tokens_.lineOf(*tree.start).isMisindented) phase_ = Phase::Unknown;
    return readLine<TriggerLine, EventLine>(tree, words, tree.event());
  }

  std::optional<EventLine> read(Parser::EventContext& tree) {
    std::vector<Parser::EventWordContext*> words;
    if (tree.eventLine() != nullptr) words = tree.eventLine()->eventWord();
    return readLine<EventLine, ConditionLine>(tree, words, tree.condition());
  }

  std::optional<ConditionLine> read(Parser::ConditionContext& tree) {
    std::vector<Parser::AlternativeContext*> alternatives;
    if (tree.conditionLine() != nullptr) alternatives = tree.conditionLine()->alternative();
    return readLine<ConditionLine, ActionLine>(tree, alternatives, tree.action());
  }

  std::optional<ActionLine> read(Parser::ActionContext& tree) {
    Parser::ActionLineContext* line = tree.actionLine();
    if (line == nullptr) return std::nullopt;
    ActionLine node{tokens_.excerptOf(tokens_.lineOf(*tree.start)).range(), actionOf(*line->verb)};
    if (!suits(node.action ? Phase::Fight : Phase::Menu, *line->verb)) return std::nullopt;
    if (node.action >= Action::Move && node.action != Action::Step) {
      node.aim =
          line->direction() != nullptr ? directionOf(*line->direction()->start) : Direction::Toward;
    }
    return node;
  }

  static Trigger valueOf(const Parser::TriggerWordContext& word) {
    return meansDefault(*word.start) ? Trigger::Default
                                     : termOf(*word.start, Lexer::MENU, Trigger::Menu);
  }

  Event valueOf(const Parser::EventWordContext& word) {
    const Event event = meansDefault(*word.start)
                            ? Event::Default
                            : termOf(*word.start, Lexer::CHARACTER, Event::Character);
    if (event == Event::Fighter && phase_ == Phase::Menu) return Event::Character;
    suits(event <= Event::Arena ? Phase::Menu : Phase::Fight, *word.start);
    return event;
  }

  Condition valueOf(Parser::AlternativeContext& alternative) {
    Condition tests;
    for (Parser::TestContext* test : alternative.test()) tests.push_back(valueOf(*test));
    return tests;
  }

  Test valueOf(Parser::TestContext& tree) {
    const antlr4::Token& argument = *tree.stop;
    Test test{.argument = tokens_.excerptOf(argument).range()};
    if (tree.name() != nullptr) {
      const std::string capitals = argument.getText();
      const bool isAscii = capitals.find('?') == std::string::npos;
      test.name = isAscii ? capitals : std::string(tokens_.excerptOf(argument).text);
    } else if (!suits(Phase::Fight, *tree.start)) {
      return test;
    } else if (tree.direction() != nullptr) {
      test.subject = Test::Subject::Direction;
      test.direction = directionOf(argument);
    } else {
      test.subject = Test::Subject::Distance;
      test.distance =
          parseInteger<Word>(argument.getText()).value_or(std::numeric_limits<Word>::max());
      if (test.distance == 0) {
        diagnostics_.report(Code::Syntax, test.argument,
                            "nothing is 0 tiles away; write a number from 1, which is a neighbour");
      }
    }
    return test;
  }

  /// Reports a word that only has a meaning in the other phase.
  bool suits(Phase needed, const antlr4::Token& word) {
    const TokenLine& line = tokens_.lineOf(word);
    if (phase_ == needed || phase_ == Phase::Unknown || line.isMisindented) return true;
    const Excerpt typed = tokens_.excerptOf(word);
    diagnostics_.report(Code::Syntax, typed.range(), "`{}` {} under `MENU`; write {}", typed.text,
                        needed == Phase::Menu ? "works only" : "does not work",
                        listOf(wordsOf(line.level, phase_)));
    return false;
  }

  /// Parses the line again by its level's rule alone, to see where it stops fitting.
  void explainStray(const ParserRuleContext& tree, const TokenLine& line) {
    const std::size_t first = tree.start->getTokenIndex();
    stream_.seek(first);
    try {
      if (line.level == Level::Trigger) parser_.triggerLine();
      if (line.level == Level::Event) parser_.eventLine();
      if (line.level == Level::Condition) parser_.conditionLine();
      if (line.level == Level::Action) parser_.actionLine();
    } catch (const ScriptParseAborted& aborted) {
      diagnostics_.add(explain(tokens_, line, aborted.tokenIndex - first, phase_));
    }
  }

  void reportNoChildren(const TokenLine& line) {
    const std::vector<TokenLine>& lines = tokens_.lines();
    const auto next = std::find_if(
        lines.begin() + (&line - lines.data()) + 1, lines.end(),
        [](const TokenLine& later) { return later.comment != nullptr || !later.words.empty(); });
    // The next line's own error says what to do.
    if (next != lines.end() && next->isMisindented) return;
    const bool isPictured = next != lines.end() && next->words.empty() && next->indent.empty() &&
                            tokens_.excerptOf(*next->comment).text.starts_with("--");
    const auto inner = static_cast<Level>(static_cast<int>(line.level) + 1);
    diagnostics_.report(
        Code::Syntax, tokens_.excerptOf(line).range(), "this line needs {} under it; {}",
        describe(inner),
        isPictured ? "dashes start a comment, so indent with spaces"
                   : fmt::format("add {}, one level deeper", listOf(wordsOf(inner, phase_))));
  }

  SourceRange rangeOf(const ParserRuleContext& tree) const {
    return tokens_.excerptOf(*tree.start, *tree.stop).range();
  }

  Diagnostics& diagnostics_;
  Tokens tokens_;
  antlr4::ListTokenSource list_;
  antlr4::CommonTokenStream stream_;
  Parser parser_;
  Phase phase_ = Phase::Unknown;
};

}  // namespace

Script readScript(Excerpt source, Diagnostics& diagnostics) {
  if (source.text.size() > kMaxScriptBytes) {
    diagnostics.report(Code::Limit, source.slice(0, 0).range(),
                       "a script can be at most {} MiB long; remove some of its rules",
                       kMaxScriptBytes / kMebibyte);
    return {.isDamaged = true};
  }
  const std::size_t earlierErrors = diagnostics.all().size();
  std::vector<TriggerLine> triggers = ScriptReader(source, diagnostics).readTriggers();
  return {std::move(triggers), diagnostics.all().size() > earlierErrors};
}

}  // namespace ff::fight
