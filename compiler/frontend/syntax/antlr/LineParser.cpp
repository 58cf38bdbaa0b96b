#include "compiler/frontend/syntax/LineParser.h"

#include <functional>

#include "compiler/frontend/syntax/antlr/Explain.h"
#include "compiler/frontend/syntax/antlr/LineBuilder.h"
#include "compiler/frontend/syntax/antlr/TreeCache.h"

namespace ff {
namespace {

using grammar::BookParser;

bool isPlain(std::string_view prose) {
  return prose.find('{') == std::string_view::npos && prose.find('\\') == std::string_view::npos;
}

struct ParseAborted {
  std::size_t tokenIndex;
};

/// Stops at a line's first error. Recovery is the next line.
class BailStrategy : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* /*parser*/) override {}

  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    throw ParseAborted{parser->getCurrentToken()->getTokenIndex()};
  }

  void reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& error) override {
    throw ParseAborted{error.getOffendingToken()->getTokenIndex()};
  }
};

}  // namespace

/// One lexer and parser for all lines, so that they keep what they have learnt.
class LineParser::Engine {
 public:
  Engine() {
    lexer_.removeErrorListeners();
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<BailStrategy>());
    // Where `~ return (x)` could also be a call, the first alternative is right and a retry with
    // full context would be wasted.
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  /// `build` converts the tree that the parser's `method` makes.
  template <typename Tree, typename Build>
  auto parse(LineRule rule, Tree* (BookParser::*method)(), Excerpt line, Build build)
      -> Parsed<std::invoke_result_t<Build, const LineBuilder&, Tree*>> {
    input_.load(line);
    try {
      tokens_.read(rule);
      antlr4::ParserRuleContext* tree = trees_.find(tokens_);
      if (tree == nullptr) {
        parser_.setTokenStream(&tokens_);
        tree = trees_.keep((parser_.*method)(), parser_, tokens_);
      }
      return std::invoke(build, LineBuilder(line), static_cast<Tree*>(tree));
    } catch (const ParseAborted& gaveUp) {
      const std::vector<antlr4::Token*> tokens = tokens_.getTokens();
      const FailedLine failed{rule, line, tokens};
      return SyntaxError{explainFailure(failed, gaveUp.tokenIndex), failed.salvage()};
    } catch (const Diagnostic& refusal) {
      return SyntaxError{refusal, FailedLine{rule, line, tokens_.getTokens()}.salvage()};
    }
  }

 private:
  FoldedLine input_;
  LineLexer lexer_{input_};
  LineTokens tokens_{lexer_};
  BookParser parser_{&tokens_};
  TreeCache trees_;
};

LineParser::LineParser() : engine_(std::make_unique<Engine>()) {}
LineParser::~LineParser() = default;

Parsed<ast::Section> LineParser::heading(Excerpt line) {
  return engine_->parse(LineRule::Heading, &BookParser::headingLine, line, &LineBuilder::heading);
}

Parsed<ast::Choice> LineParser::choice(Excerpt line) {
  // Most choices and most prose have nothing in them to parse.
  if (!line.text.starts_with('[') && isPlain(line.text)) {
    ProseBuilder label;
    label.addMarkedUp(line.text);
    return ast::Choice{.label = label.finish()};
  }
  return engine_->parse(LineRule::Choice, &BookParser::choiceLine, line, &LineBuilder::choice);
}

Parsed<ast::Jump> LineParser::jump(Excerpt line) {
  return engine_->parse(LineRule::Jump, &BookParser::jumpLine, line, &LineBuilder::jump);
}

Parsed<CodeLine> LineParser::code(Excerpt line) {
  return engine_->parse(LineRule::Code, &BookParser::codeLine, line, &LineBuilder::code);
}

Parsed<ast::Binding> LineParser::field(Excerpt line) {
  const auto build = [](const LineBuilder& builder, BookParser::FieldLineContext* tree) {
    return builder.binding(tree->name(), tree->typeAndValue());
  };
  return engine_->parse(LineRule::Field, &BookParser::fieldLine, line, build);
}

Parsed<ast::ExprPtr> LineParser::dice(Excerpt line) {
  const auto build = [](const LineBuilder& builder, BookParser::DiceLineContext* tree) {
    return builder.expression(tree->expression());
  };
  return engine_->parse(LineRule::Dice, &BookParser::diceLine, line, build);
}

std::optional<SyntaxError> LineParser::prose(Excerpt line, ProseBuilder& prose) {
  if (isPlain(line.text)) {
    prose.addMarkedUp(line.text);
    return std::nullopt;
  }
  const auto build = [&](const LineBuilder& builder, BookParser::ProseLineContext* tree) {
    builder.prose(tree->text(), prose);
    return std::monostate{};
  };
  auto parsed = engine_->parse(LineRule::Prose, &BookParser::proseLine, line, build);
  auto* error = std::get_if<SyntaxError>(&parsed);
  return error != nullptr ? std::optional(std::move(*error)) : std::nullopt;
}

}  // namespace ff
