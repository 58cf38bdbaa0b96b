#pragma once

#include <unordered_map>

#include "compiler/frontend/syntax/antlr/LineLexer.h"

namespace ff {

/// The tokens of one line.
class LineTokens : public antlr4::BufferedTokenStream {
 public:
  using Owned = std::vector<std::unique_ptr<antlr4::Token>>;

  explicit LineTokens(LineLexer& lexer) : BufferedTokenStream(&lexer), lexer_(lexer) {}

  /// If the lexer throws, they are those before the fault.
  void read(LineRule rule);

  /// The rule, and the type of each token.
  const std::string& shape() const { return shape_; }
  const Owned& all() const { return _tokens; }
  /// Gives the tokens themselves, and keeps copies.
  Owned giveAway();

 private:
  LineLexer& lexer_;
  std::string shape_;
};

/// A parse tree depends only on a line's shape, and a book has few shapes. So the parser runs once
/// for each, and its tree then serves every such line.
class TreeCache {
 public:
  /// Null for a new shape. Otherwise the tree's tokens now have the positions of `tokens`.
  antlr4::ParserRuleContext* find(const LineTokens& tokens);
  /// Takes the tree from the parser that has just made it, and the tokens with it. Gives the tree.
  /// It lives at least until the next one is kept.
  antlr4::ParserRuleContext* keep(antlr4::ParserRuleContext* root, antlr4::Parser& parser,
                                  LineTokens& tokens);

 private:
  struct Tree {
    Tree() = default;
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() { nodes.reset(); }

    antlr4::ParserRuleContext* root = nullptr;
    antlr4::tree::ParseTreeTracker nodes;
    LineTokens::Owned tokens;
  };

  std::unordered_map<std::string, Tree> trees_;
  std::size_t tokensKept_ = 0;
};

}  // namespace ff
