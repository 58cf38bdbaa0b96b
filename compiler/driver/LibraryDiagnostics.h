#pragma once

#include <functional>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

bool isInLibrary(const Diagnostic& diagnostic, const Sources& sources);

/// Turns each note that points into a library into a detail that quotes the library's line.
void quoteLibraryNotes(Diagnostics& diagnostics, const Sources& sources);

/// Makes all the author's overrides but the first `count` plain declarations, which no library
/// sees.
void keepFirstOverrides(ast::Book& book, std::size_t count);

/// Authors have no copy of the standard library, so what is found in it is moved to their own line.
class LibraryBlame {
 public:
  /// Gives the diagnostics of the book after `keepFirstOverrides`.
  using Recompile = std::function<Diagnostics(std::size_t overrides)>;

  LibraryBlame() = default;
  explicit LibraryBlame(const ast::Book& book);

  /// Each goes to the override that brings it about, which is found by bisection, or else to the
  /// library's `use` line. It compiles nothing unless there is such a diagnostic.
  void moveToAuthor(Diagnostics& diagnostics, const Sources& sources,
                    const Recompile& recompile) const;

 private:
  SourceRange useOf(const std::string& library) const;

  /// Each has the range of a constant's value, or of a procedure's name.
  std::vector<ast::Name> overrides_;
  std::vector<ast::Name> uses_;
};

}  // namespace ff
