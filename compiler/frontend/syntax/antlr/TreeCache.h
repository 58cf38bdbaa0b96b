#pragma once

#include <functional>
#include <span>
#include <unordered_map>

#include "compiler/frontend/syntax/antlr/LineLexer.h"
#include "grammar/BookParser.h"

namespace ff {

/// The parser has given up at this token.
struct ParseAborted {
  std::size_t tokenIndex;
};

/// A parse tree depends only on a line's *shape*: its rule, and the type of each token. A book has
/// few shapes, so the parser runs once for each, and its tree then serves every such line.
class TreeCache {
 public:
  using ParserRule = std::function<antlr4::ParserRuleContext*(grammar::BookParser&)>;

  explicit TreeCache(LineLexer& lexer);

  /// The tree's tokens have their positions in `line`, until the next call. Throws ParseAborted.
  antlr4::ParserRuleContext* treeOf(LineRule rule, const ParserRule& parse, const Excerpt& line,
                                    std::span<const LineToken> tokens);

 private:
  using OwnedTokens = std::vector<std::unique_ptr<antlr4::Token>>;

  /// Shows the parser tokens of the types of a line's.
  class TokenStream : public antlr4::BufferedTokenStream {
   public:
    using BufferedTokenStream::BufferedTokenStream;

    void load(std::span<const LineToken> tokens);
    OwnedTokens giveAway() { return std::move(_tokens); }
  };

  struct Tree {
    Tree() = default;
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() { nodes.reset(); }

    antlr4::ParserRuleContext* root = nullptr;
    antlr4::tree::ParseTreeTracker nodes;
    OwnedTokens tokens;
  };

  Tree& parseNewShape(const ParserRule& parse, std::span<const LineToken> tokens);

  TokenStream stream_;
  grammar::BookParser parser_{&stream_};
  /// Of the line at hand.
  std::string shape_;
  std::unordered_map<std::string, Tree> trees_;
  std::size_t tokensKept_ = 0;
};

}  // namespace ff
