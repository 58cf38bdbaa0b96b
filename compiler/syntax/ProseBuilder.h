#pragma once

#include "compiler/syntax/Ast.h"

namespace ff {

/// Gathers a paragraph, a label or a text literal, and works out its emphasis once it is whole.
class ProseBuilder {
 public:
  /// Words in which asterisks may mark emphasis.
  void addMarkedUp(std::string_view words);
  void addPlain(std::string_view words) { text_ += words; }
  void addInsert(ast::ExprPtr insert);
  void addLineBreak();
  /// Adds the space between two lines of one paragraph, unless their script has none.
  void joinLine(std::string_view next);

  bool endsLine() const { return text_.ends_with('\n'); }
  void trimEnd();
  ast::Text finish();

 private:
  /// A run of asterisks, or an insert.
  struct Mark {
    std::size_t at = 0;
    std::size_t length = 0;
    ast::ExprPtr insert;
    /// The Emphasis bits that it turns on or off. Italic takes one asterisk and bold takes two, so
    /// this is also how many it uses up.
    std::size_t toggles = 0;
  };

  void pairAsterisks();
  bool canOpen(const Mark& mark) const;
  bool canClose(const Mark& mark) const;

  /// With a letter in the place of each insert, which makes that count as a word.
  std::string text_;
  std::vector<Mark> marks_;
};

}  // namespace ff
