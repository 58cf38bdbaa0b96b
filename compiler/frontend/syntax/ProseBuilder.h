#pragma once

#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/Asterisks.h"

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
  /// With a placeholder for each insert.
  std::string text_;
  std::vector<AsteriskRun> asterisks_;
  std::vector<ast::ExprPtr> inserts_;
};

}  // namespace ff
