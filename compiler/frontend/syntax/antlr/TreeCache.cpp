#include "compiler/frontend/syntax/antlr/TreeCache.h"

#include <utility>

#include "compiler/frontend/syntax/antlr/TabledSimulator.h"

namespace ff {
namespace {

/// With their nodes, about a MiB.
constexpr std::size_t kMaxTokensKept = 2'000;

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

void TreeCache::TokenStream::load(std::span<const LineToken> tokens) {
  setTokenSource(getTokenSource());
  for (const LineToken& token : tokens) {
    auto typed = std::make_unique<antlr4::CommonToken>(token.type);
    typed->setTokenIndex(_tokens.size());
    _tokens.push_back(std::move(typed));
  }
  _fetchedEOF = true;
}

TreeCache::TreeCache(LineLexer& lexer) : stream_(&lexer) {
  parser_.removeErrorListeners();
  parser_.setErrorHandler(std::make_shared<BailStrategy>());
  // Where `~ return (x)` could also be a call, the first alternative is right and a retry with
  // full context would be wasted.
  parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
}

antlr4::ParserRuleContext* TreeCache::treeOf(LineRule rule, const ParserRule& parse,
                                             const Excerpt& line,
                                             std::span<const LineToken> tokens) {
  shape_.assign(1, static_cast<char>(rule));
  for (const LineToken& token : tokens) shape_ += static_cast<char>(token.type);
  const auto found = trees_.find(shape_);
  const Tree& tree = found != trees_.end() ? found->second : parseNewShape(parse, tokens);

  for (std::size_t index = 0; index < tokens.size(); ++index) {
    auto& kept = static_cast<antlr4::CommonToken&>(*tree.tokens[index]);
    const std::size_t start = tokens[index].text.offset - line.offset;
    kept.setStartIndex(start);
    kept.setStopIndex(start + tokens[index].text.text.size() - 1);
  }
  return tree.root;
}

TreeCache::Tree& TreeCache::parseNewShape(const ParserRule& parse,
                                          std::span<const LineToken> tokens) {
  const std::scoped_lock lock(automataMutex());
  stream_.load(tokens);
  parser_.setTokenStream(&stream_);
  antlr4::ParserRuleContext* root = parse(parser_);

  if (tokensKept_ > kMaxTokensKept) {
    trees_.clear();
    tokensKept_ = 0;
  }
  tokensKept_ += tokens.size();
  Tree& tree = trees_[shape_];
  tree.root = root;
  tree.nodes = std::exchange(parser_.getTreeTracker(), {});
  tree.tokens = stream_.giveAway();
  return tree;
}

}  // namespace ff
