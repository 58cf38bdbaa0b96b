#include "compiler/frontend/syntax/antlr/TreeCache.h"

#include <utility>

namespace ff {
namespace {

/// With their nodes, a few MiB.
constexpr std::size_t kMaxTokensKept = 10'000;

antlr4::CommonToken& writable(antlr4::Token& token) {
  return static_cast<antlr4::CommonToken&>(token);
}

}  // namespace

void LineTokens::read(LineRule rule) {
  lexer_.start(rule);
  setTokenSource(&lexer_);
  shape_.assign(1, static_cast<char>(rule));
  while (!_fetchedEOF) {
    antlr4::CommonToken& token = writable(*_tokens.emplace_back(lexer_.nextForParser()));
    token.setTokenIndex(_tokens.size() - 1);
    shape_ += static_cast<char>(token.getType());
    _fetchedEOF = token.getType() == antlr4::Token::EOF;
  }
}

LineTokens::Owned LineTokens::giveAway() {
  Owned copies;
  for (const auto& token : _tokens)
    copies.push_back(std::make_unique<antlr4::CommonToken>(writable(*token)));
  return std::exchange(_tokens, std::move(copies));
}

antlr4::ParserRuleContext* TreeCache::find(const LineTokens& tokens) {
  const auto found = trees_.find(tokens.shape());
  if (found == trees_.end()) return nullptr;
  for (std::size_t index = 0; index < tokens.all().size(); ++index) {
    antlr4::CommonToken& kept = writable(*found->second.tokens[index]);
    kept.setStartIndex(tokens.all()[index]->getStartIndex());
    kept.setStopIndex(tokens.all()[index]->getStopIndex());
  }
  return found->second.root;
}

antlr4::ParserRuleContext* TreeCache::keep(antlr4::ParserRuleContext* root, antlr4::Parser& parser,
                                           LineTokens& tokens) {
  if (tokensKept_ > kMaxTokensKept) {
    trees_.clear();
    tokensKept_ = 0;
  }
  tokensKept_ += tokens.all().size();
  Tree& tree = trees_[tokens.shape()];
  tree.nodes = std::exchange(parser.getTreeTracker(), {});
  tree.tokens = tokens.giveAway();
  return tree.root = root;
}

}  // namespace ff
