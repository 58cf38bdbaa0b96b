#include "compiler/driver/Compilation.h"

#include <algorithm>

#include "compiler/analysis/Lints.h"
#include "compiler/check/Check.h"
#include "compiler/codegen/Emit.h"
#include "compiler/driver/Library.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/import/folder/FolderAdventure.h"

namespace ff {

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options) {
  loadAndCheck(path, options);
  if (!book_.sections.empty()) {
    program_ = lower(book_, diagnostics_);
    lint(book_, program_, diagnostics_);
  }
  if (formatOf(sources_.files().front().path) == SourceFormat::AdventureBook)
    std::ranges::for_each(diagnostics_.all(), adviseForFolder);
  outline_.arrange(diagnostics_);
}

std::string Compilation::bytecode() const { return emit(book_, program_, sources_); }

/// The syntax tree ends with this function, so that lowering can reuse its memory.
void Compilation::loadAndCheck(const std::filesystem::path& path, const CompileOptions& options) {
  const ast::Book syntax = loadBook(path, options.read, sources_, diagnostics_);
  outline_ = Outline(syntax, diagnostics_);
  if (syntax.sections.empty()) return;

  LibraryIndex libraries;
  const auto libraryThatDeclares = [&](const std::string& name) {
    return libraries.moduleThatDeclares(name);
  };
  book_ = checkBook(syntax, {options.isDraft, libraryThatDeclares}, diagnostics_);
}

}  // namespace ff
