#pragma once

#include <map>

#include "compiler/frontend/import/folder/Entries.h"
#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/syntax/LineParser.h"

namespace ff::folder {

/// The records and names of `adventure.txt` as variables, and all that can mention them.
class Keywords {
 public:
  /// Adds a declaration to `book` for each `record:` and `name:` among the entries.
  Keywords(std::span<const Entry> entries, ast::File& book, LineParser& parser,
           Diagnostics& diagnostics);

  /// Null after an error.
  ast::ExprPtr expression(Excerpt source);
  /// Adds `words` to `text`, with an insert for each `[keyword]`.
  void fillIn(Excerpt words, ast::Text& text);
  /// Adds to a record, or replaces a name.
  ast::Statement change(Excerpt keyword, Excerpt value);

 private:
  struct Keyword {
    std::string variable;
    SourceRange range;
    bool isRecord;
  };

  bool add(const Entry& entry);
  void nameVariables();
  /// Null after an error.
  const Keyword* find(std::string_view words, SourceRange range);
  bool resolve(ast::Expr& expr, Excerpt source);
  bool resolve(ast::NameRef& ref, Excerpt mention);

  LineParser& parser_;
  Diagnostics& diagnostics_;
  /// By the author's words.
  std::map<std::string, Keyword> keywords_;
  GuessBudget budget_;
};

/// Joins `words` to any that end the text, as the book parser does.
void addWords(ast::Text& text, std::string_view words);

}  // namespace ff::folder
