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

}  // namespace

/// One lexer and parser for all lines, so that they keep what they have learnt.
class LineParser::Engine {
 public:
  /// `build` converts the tree that the parser's `method` makes.
  template <typename Tree, typename Build>
  auto parse(LineRule rule, Tree* (BookParser::*method)(), Excerpt line, Build build)
      -> Parsed<std::invoke_result_t<Build, const LineBuilder&, Tree*>> {
    try {
      readTokens(rule, line);
      auto* tree = static_cast<Tree*>(trees_.treeOf(rule, method, line, tokens_));
      return std::invoke(build, LineBuilder(line), tree);
    } catch (const ParseAborted& gaveUp) {
      const FailedLine failed{rule, line, tokens_};
      return SyntaxError{explainFailure(failed, gaveUp.tokenIndex), failed.salvage()};
    } catch (const Diagnostic& refusal) {
      return SyntaxError{refusal, FailedLine{rule, line, tokens_}.salvage()};
    }
  }

 private:
  void readTokens(LineRule rule, Excerpt line) {
    input_.load(line);
    lexer_.start(rule);
    tokens_.clear();
    while (tokens_.empty() || tokens_.back().type != antlr4::Token::EOF)
      tokens_.push_back(lexer_.nextForParser());
  }

  FoldedLine input_;
  LineLexer lexer_{input_};
  /// If the lexer throws, they are those before the fault.
  std::vector<LineToken> tokens_;
  TreeCache trees_{lexer_};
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
