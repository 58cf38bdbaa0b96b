#pragma once

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff::fight {

/// The library module that stages bouts in a book.
inline constexpr std::string_view kBoutModule = "arena";

/// What a book calls the script in this file.
std::string scriptNameOf(const std::filesystem::path& file);

/// The scripts of one book. Each is read, linted and turned into procedures of the book language,
/// so that from here on it is checked, compiled and run like any other part of a book.
class BookScripts {
 public:
  BookScripts(const Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  /// Gives the constant by which the book knows the script. `use` is where the book names it.
  ast::Declaration add(const SourceFile& source, SourceRange use);
  /// Makes a book that only answers the arena, turn after turn, with the script's orders.
  void addAsWholeBook(const SourceFile& source, ast::Book::Module& authors, ast::Book& book);

  /// Puts the procedures, if there are any, into a module just after the one that they run on.
  void finish(ast::Book& book) &&;

 private:
  struct Translated {
    ScriptSummary summary;
    bool watchesHeadings = false;
  };

  Translated translate(const SourceFile& source);

  const Sources& sources_;
  Diagnostics& diagnostics_;
  std::vector<ast::Declaration> procedures_;
  /// Where each script starts. Their numbers count from 1.
  std::vector<SourceRange> starts_;
};

}  // namespace ff::fight
