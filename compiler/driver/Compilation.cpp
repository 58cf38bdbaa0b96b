#include "compiler/driver/Compilation.h"

#include <algorithm>

#include "compiler/analysis/lint/Lints.h"
#include "compiler/backend/emit/Emit.h"
#include "compiler/driver/Encoding.h"
#include "compiler/driver/PictureFinder.h"
#include "compiler/driver/SectionStream.h"
#include "compiler/frontend/import/Importer.h"
#include "compiler/frontend/library/Library.h"
#include "compiler/frontend/sema/Check.h"
#include "compiler/translate/BookTranslator.h"

namespace ff {
namespace {

Phrasing phrasingOf(const Importer* importer) {
  return importer != nullptr ? importer->phrasing : Phrasing{};
}

/// In a smaller book, a thread costs more than it saves.
ThreadStarter threadsFor(std::size_t sections, const CompileOptions& options) {
  constexpr std::size_t kFewestSections = 1'000;
  return sections >= kFewestSections ? options.startThread : ThreadStarter();
}

FileReader rereaderOf(const Sources& sources, const FileReader& read) {
  const auto readAgain = [&sources, read](const std::filesystem::path& file, std::size_t maxBytes) {
    const auto source = std::ranges::find_if(sources.files(), [&](const SourceFile& each) {
      return each.library.empty() && each.path == file;
    });
    return source != sources.files().end() ? source->text : read(file, maxBytes);
  };
  return {readAgain, read.tree()};
}

}  // namespace

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options)
    : Compilation(path, options, std::nullopt) {
  blame_.moveToAuthor(diagnostics_, sources_, [&](std::size_t overrides) {
    CompileOptions again = options;
    again.read = rereading(options.read);
    return Compilation(path, again, overrides).diagnostics_;
  });
  arrange(diagnostics_);
}

Compilation::Compilation(const std::filesystem::path& path, const CompileOptions& options,
                         std::optional<std::size_t> overrides)
    : source_(path),
      isDraft_(options.isDraft),
      isForPaper_(options.isForPaper),
      translatedInto_(options.language) {
  loadAndCheck(path, options, overrides);
  if (!book_.sections.empty()) lowerAndLint(options);
}

const Importer* Compilation::importer() const { return importerOf(sources_.files().front()); }

FileReader Compilation::rereading(const FileReader& read) const {
  return rereaderOf(sources_, read);
}

void Compilation::dropCode() {
  book_ = {};
  program_ = {};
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

Compilation Compilation::forPaper(const FileReader& read) const {
  const bool isTranslation = !translatedInto_.empty();
  Compilation paper(source_, {.isDraft = isDraft_,
                              .read = rereading(read),
                              .surveysTexts = isTranslation,
                              .isForPaper = true});
  if (isTranslation && !paper.hasErrors())
    paper = paper.translated(translatedInto_, read, /*listsGaps=*/false);
  std::erase_if(paper.diagnostics_.all(),
                [](const Diagnostic& each) { return each.severity != Severity::Error; });
  return paper;
}

void Compilation::add(Diagnostics found) {
  arrange(found);
  for (Diagnostic& diagnostic : found.all()) diagnostics_.add(std::move(diagnostic));
  outline_.arrange(diagnostics_);
}

const SourceFile* Compilation::addFile(const std::filesystem::path& path, std::string bytes) {
  return addTextFile(path, std::move(bytes), sources_, diagnostics_);
}

void Compilation::arrange(Diagnostics& found) const {
  quoteLibraryNotes(found, sources_);
  outline_.arrange(found);
  if (const Importer* format = importer(); format != nullptr && format->reword != nullptr) {
    for (Diagnostic& diagnostic : found.all()) format->reword(diagnostic, sources_);
  }
}

void Compilation::loadAndCheck(const std::filesystem::path& path, const CompileOptions& options,
                               std::optional<std::size_t> overrides) {
  try {
    std::vector<Excerpt> unread;
    ast::Book headings =
        loadHeadings(path, options.read, sources_, diagnostics_, options.isForPaper, unread);
    check(std::move(headings), std::move(unread), options, overrides);
  } catch (const DamagedSection&) {
    const Sources earlier = std::exchange(sources_, {});
    diagnostics_ = {};
    const FileReader read = rereaderOf(earlier, options.read);
    check(loadBook(path, read, sources_, diagnostics_, options.isForPaper), {}, options, overrides);
  }
}

void Compilation::check(ast::Book syntax, std::vector<Excerpt> unread,
                        const CompileOptions& options, std::optional<std::size_t> overrides) {
  if (overrides) keepFirstOverrides(syntax, *overrides);
  blame_ = LibraryBlame(syntax);
  outline_ = Outline(syntax, diagnostics_);
  if (syntax.sections.empty()) return;

  PictureFinder finder(sources_, options.read, options.isDraft, diagnostics_);
  if (importer() != nullptr) finder.useImported(std::move(syntax.pictures));
  const std::unique_ptr<translate::BookTranslator> translator = makeTranslator(syntax, options);
  SectionStream stream(syntax.sections, std::move(unread),
                       threadsFor(syntax.sections.size(), options), diagnostics_);
  book_ = checkBook(syntax,
                    {.isDraft = options.isDraft,
                     .libraryThatDeclares = libraryThatDeclares,
                     .findPicture = [&](const ast::Name& file) { return finder.find(file); },
                     .phrasing = phrasingOf(importer()),
                     .translator = translator.get(),
                     .bodyOf = std::bind_front(&SectionStream::bodyOf, &stream)},
                    diagnostics_);
  pictures_ = finder.pictures();
  if (translator) translator->finish(book_);
  if (options.surveysTexts && !hasErrors())
    survey_ = std::make_shared<translate::Survey>(translator->takeTexts(), book_, sources_);
}

void Compilation::lowerAndLint(const CompileOptions& options) {
  std::optional<analysis::StoryGraph> graph;
  std::future<void> hasGraph =
      runInBackground(threadsFor(book_.sections.size(), options), [&] { graph.emplace(book_); });
  program_ = lower(book_, diagnostics_);
  if (program_.functions.empty()) return;
  hasGraph.get();
  lacksLogic_ = graph->missingLogic() != analysis::MissingLogic::None;
  const Phrasing phrasing = phrasingOf(importer());
  Linter(book_, program_, *graph, phrasing, diagnostics_).lintBook();
}

}  // namespace ff
