#pragma once

#include <antlr4-runtime.h>

#include <typeinfo>
#include <vector>

namespace ff::grammar {

/// The base of BookParser's nodes. One tree is read for many lines, and ANTLR's own accessors cast
/// every child at every call. These stand in for them, and cast each child once. They must not be
/// called before the tree is whole.
class IndexedContext : public antlr4::ParserRuleContext {
 public:
  using ParserRuleContext::ParserRuleContext;

  template <typename Node>
  std::vector<Node*> getRuleContexts() {
    std::vector<Node*> nodes;
    for (antlr4::tree::ParseTree* child : childrenOfType<Node>())
      nodes.push_back(static_cast<Node*>(child));
    return nodes;
  }

  template <typename Node>
  Node* getRuleContext(std::size_t index) {
    const Children& nodes = childrenOfType<Node>();
    return index < nodes.size() ? static_cast<Node*>(nodes[index]) : nullptr;
  }

  antlr4::tree::TerminalNode* getToken(std::size_t type, std::size_t index) {
    for (antlr4::tree::ParseTree* child : childrenOfType<antlr4::tree::TerminalNode>()) {
      auto* terminal = static_cast<antlr4::tree::TerminalNode*>(child);
      if (terminal->getSymbol()->getType() == type && index-- == 0) return terminal;
    }
    return nullptr;
  }

 private:
  using Children = std::vector<antlr4::tree::ParseTree*>;

  template <typename Node>
  const Children& childrenOfType() {
    for (const auto& [type, known] : byType_) {
      if (type == &typeid(Node)) return known;
    }
    Children& found = byType_.emplace_back(&typeid(Node), Children()).second;
    for (antlr4::tree::ParseTree* child : children) {
      if (dynamic_cast<Node*>(child) != nullptr) found.push_back(child);
    }
    return found;
  }

  std::vector<std::pair<const std::type_info*, Children>> byType_;
};

}  // namespace ff::grammar
