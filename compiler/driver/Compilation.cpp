#include "compiler/driver/Compilation.h"

#include "compiler/analysis/Lints.h"
#include "compiler/check/Check.h"
#include "compiler/codegen/Emit.h"
#include "compiler/driver/Library.h"
#include "compiler/driver/PictureFinder.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/import/Phrasings.h"

namespace ff {
namespace {

Phrasing phrasingFor(const Sources& sources) {
  const std::optional<SourceFormat> format = formatOf(sources.files().front().path);
  if (format == SourceFormat::JsonAdventure) return kJsonPhrasing;
  return format == SourceFormat::AdventureBook ? kFolderPhrasing : Phrasing{};
}

}  // namespace

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options) {
  loadAndCheck(path, options);
  if (!book_.sections.empty()) {
    program_ = lower(book_, diagnostics_);
    lint(book_, program_, phrasingFor(sources_), diagnostics_);
  }
  outline_.arrange(diagnostics_);
}

std::string Compilation::bytecode() const { return emit(book_, program_, sources_); }

Book Compilation::playable() const {
  Book book = std::get<Book>(Book::load(bytecode()));
  if (book.data().script() == nullptr) return book;
  throw std::invalid_argument(fmt::format(
      "`{}` is a fighter's script, not a book; compile it, and try it out with `ffvm league`",
      sources_.files().front().path.string()));
}

void Compilation::add(Diagnostics found) {
  for (Diagnostic& diagnostic : found.all()) diagnostics_.add(std::move(diagnostic));
  outline_.arrange(diagnostics_);
}

/// The syntax tree ends with this function, so that lowering can reuse its memory.
void Compilation::loadAndCheck(const std::filesystem::path& path, const CompileOptions& options) {
  const ast::Book syntax = loadBook(path, options.read, sources_, diagnostics_);
  outline_ = Outline(syntax, diagnostics_);
  if (syntax.sections.empty()) return;

  LibraryIndex libraries;
  const auto libraryThatDeclares = [&](const std::string& name) {
    return libraries.moduleThatDeclares(name);
  };
  PictureFinder finder(sources_, options.read, diagnostics_);
  const auto findPicture = [&](const ast::Name& file) { return finder.find(file); };
  book_ =
      checkBook(syntax, {options.isDraft, libraryThatDeclares, findPicture, phrasingFor(sources_)},
                diagnostics_);
  pictures_ = finder.pictures();
}

}  // namespace ff
