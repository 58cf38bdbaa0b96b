#include "compiler/syntax/LineParser.h"

#include "compiler/syntax/antlr/Explain.h"
#include "compiler/syntax/antlr/LineBuilder.h"

namespace ff {
namespace {

using grammar::BookParser;

bool isPlain(std::string_view prose) {
  return prose.find('{') == std::string_view::npos && prose.find('\\') == std::string_view::npos;
}

struct GaveUp {
  std::size_t tokenIndex;
};

/// Stops at a line's first error. Recovery is the next line.
class GiveUp : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* /*parser*/) override {}

  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    throw GaveUp{parser->getCurrentToken()->getTokenIndex()};
  }

  void reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& error) override {
    throw GaveUp{error.getOffendingToken()->getTokenIndex()};
  }
};

}  // namespace

/// One lexer and parser for all lines, so that they keep what they have learnt.
class LineParser::Engine {
 public:
  Engine() {
    lexer_.removeErrorListeners();
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<GiveUp>());
    // Where `~ return (x)` could also be a call, the first alternative is right and a retry with
    // full context would be wasted.
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  /// `build` runs a rule of the parser and converts its tree.
  template <typename Build>
  auto parse(LineRule rule, Excerpt line, Build build)
      -> Parsed<std::invoke_result_t<Build, BookParser&, const LineBuilder&>> {
    input_.load(line);
    lexer_.start(rule);
    tokens_.setTokenSource(&lexer_);
    try {
      tokens_.fill();
      parser_.setTokenStream(&tokens_);
      return build(parser_, LineBuilder(line));
    } catch (const GaveUp& gaveUp) {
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
  antlr4::BufferedTokenStream tokens_{&lexer_};
  BookParser parser_{&tokens_};
};

LineParser::LineParser() : engine_(std::make_unique<Engine>()) {}
LineParser::~LineParser() = default;

Parsed<ast::Section> LineParser::heading(Excerpt line) {
  return engine_->parse(LineRule::Heading, line,
                        [](BookParser& parser, const LineBuilder& builder) {
                          return builder.heading(parser.headingLine());
                        });
}

Parsed<ast::Choice> LineParser::choice(Excerpt line) {
  // Most choices and most prose have nothing in them to parse.
  if (!line.text.starts_with('[') && isPlain(line.text)) {
    ProseBuilder label;
    label.addMarkedUp(line.text);
    return ast::Choice{.label = label.finish()};
  }
  return engine_->parse(LineRule::Choice, line, [](BookParser& parser, const LineBuilder& builder) {
    return builder.choice(parser.choiceLine());
  });
}

Parsed<ast::Jump> LineParser::jump(Excerpt line) {
  return engine_->parse(LineRule::Jump, line, [](BookParser& parser, const LineBuilder& builder) {
    return builder.jump(parser.jumpLine());
  });
}

Parsed<CodeLine> LineParser::code(Excerpt line) {
  return engine_->parse(LineRule::Code, line, [](BookParser& parser, const LineBuilder& builder) {
    return builder.code(parser.codeLine());
  });
}

Parsed<ast::Binding> LineParser::field(Excerpt line) {
  return engine_->parse(LineRule::Field, line, [](BookParser& parser, const LineBuilder& builder) {
    BookParser::FieldLineContext* tree = parser.fieldLine();
    return builder.binding(tree->name(), tree->typeAndValue());
  });
}

Parsed<ast::ExprPtr> LineParser::dice(Excerpt line) {
  return engine_->parse(LineRule::Dice, line, [](BookParser& parser, const LineBuilder& builder) {
    return builder.expression(parser.diceLine()->expression());
  });
}

std::optional<SyntaxError> LineParser::prose(Excerpt line, ProseBuilder& prose) {
  if (isPlain(line.text)) {
    prose.addMarkedUp(line.text);
    return std::nullopt;
  }
  auto parsed =
      engine_->parse(LineRule::Prose, line, [&](BookParser& parser, const LineBuilder& builder) {
        builder.prose(parser.proseLine()->text(), prose);
        return std::monostate{};
      });
  auto* error = std::get_if<SyntaxError>(&parsed);
  return error != nullptr ? std::optional(std::move(*error)) : std::nullopt;
}

}  // namespace ff
