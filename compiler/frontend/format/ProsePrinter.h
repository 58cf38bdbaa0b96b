#pragma once

#include "compiler/frontend/format/Pieces.h"
#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// Writes the reader's words as source that reads back the same and earns no warning. It asks the
/// book reader what needs a backslash. A blank that source would lose becomes an insert: `{" "}`.
class ProsePrinter {
 public:
  /// Its lines, without their indentation.
  std::vector<std::string> paragraph(const ast::Paragraph& paragraph, int width);
  /// `isLast` if no jump follows it on its line.
  std::string label(const ast::Text& text, bool isLast);
  static std::string title(const std::string& words);

 private:
  std::vector<std::string> proseLines(const ast::Text& text, int width);
  void escapeLookalike(prose::Pieces line);
  void escapeLastArrow(prose::Pieces label);
  void escapeOptions(prose::Pieces label);

  LineParser parser_;
};

}  // namespace ff
