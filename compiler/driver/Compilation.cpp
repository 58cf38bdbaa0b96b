#include "compiler/driver/Compilation.h"

#include <algorithm>

#include "compiler/analysis/lint/Lints.h"
#include "compiler/backend/emit/Emit.h"
#include "compiler/driver/Library.h"
#include "compiler/driver/PictureFinder.h"
#include "compiler/frontend/import/Importer.h"
#include "compiler/frontend/sema/Check.h"

namespace ff {
namespace {

Phrasing phrasingFor(const Sources& sources) {
  const Importer* importer = importerFor(sources.files().front().path);
  return importer != nullptr ? importer->phrasing : Phrasing{};
}

}  // namespace

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options)
    : Compilation(path, options, std::nullopt) {
  // A pipe cannot be read twice, and a file may have changed.
  const auto readAgain = [&](const std::filesystem::path& file, std::size_t maxBytes) {
    const auto source = std::ranges::find_if(sources_.files(), [&](const SourceFile& each) {
      return each.library.empty() && each.path == file;
    });
    return source != sources_.files().end() ? source->text : options.read(file, maxBytes);
  };
  blame_.moveToAuthor(diagnostics_, sources_, [&](std::size_t overrides) {
    return Compilation(path, {options.isDraft, {readAgain, options.read.tree()}}, overrides)
        .diagnostics_;
  });
  arrange();
}

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options,
                         std::optional<std::size_t> overrides)
    : isDraft_(options.isDraft) {
  loadAndCheck(path, options, overrides);
  if (!book_.sections.empty()) {
    program_ = lower(book_, diagnostics_);
  }
  if (!program_.functions.empty()) {
    const Phrasing phrasing = phrasingFor(sources_);
    Linter(book_, program_, analysis::StoryGraph(book_), phrasing, diagnostics_).lintBook();
  }
}

std::string Compilation::bytecode() const { return emit(book_, program_, sources_); }

Book Compilation::playable() const {
  refuseScript();
  return std::get<Book>(Book::load(bytecode()));
}

void Compilation::refuseScript() const {
  if (!book_.script) return;
  throw std::invalid_argument(fmt::format(
      "`{}` is a fighter's script, not a book; compile it, and try it out with `ffvm league`",
      sources_.files().front().path.string()));
}

void Compilation::add(Diagnostics found) {
  for (Diagnostic& diagnostic : found.all()) diagnostics_.add(std::move(diagnostic));
  arrange();
}

void Compilation::arrange() {
  quoteLibraryNotes(diagnostics_, sources_);
  outline_.arrange(diagnostics_);
}

/// The syntax tree goes a section at a time, so that the model can reuse its memory.
void Compilation::loadAndCheck(const std::filesystem::path& path, const CompileOptions& options,
                               std::optional<std::size_t> overrides) {
  ast::Book syntax = loadBook(path, options.read, sources_, diagnostics_);
  if (overrides) keepFirstOverrides(syntax, *overrides);
  blame_ = LibraryBlame(syntax);
  outline_ = Outline(syntax, diagnostics_);
  if (syntax.sections.empty()) return;

  const auto libraryThatDeclares = [](const std::string& name) {
    return LibraryIndex().moduleThatDeclares(name);
  };
  PictureFinder finder(sources_, options.read, options.isDraft, diagnostics_);
  book_ = checkBook(
      syntax,
      {.isDraft = options.isDraft,
       .libraryThatDeclares = libraryThatDeclares,
       .findPicture = [&](const ast::Name& file) { return finder.find(file); },
       .phrasing = phrasingFor(sources_),
       .afterSection = [&](std::size_t index) { syntax.sections[index].body = ast::Block(); }},
      diagnostics_);
  pictures_ = finder.pictures();
}

}  // namespace ff
