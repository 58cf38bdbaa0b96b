#include "compiler/tools/operations/Export.h"
#include "compiler/tools/operations/Print.h"
#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {
namespace {

/// As `--lang` gives them, for the order's `language` and then its `otherLanguages`.
std::vector<BookInLanguage> orderedVersions(Job& job) {
  auto languages = job.order().value("otherLanguages", std::vector<std::string>());
  if (!job.text("language").empty()) languages.insert(languages.begin(), job.text("language"));
  std::vector<BookInLanguage> versions =
      operations::versionsOf(job.text("book"), /*isDraft=*/false, languages, job.host());
  for (const BookInLanguage& version : versions) {
    if (version.book.hasErrors()) throw HasErrors(version.book);
  }
  return versions;
}

}  // namespace

Json exportPage(Job& job) {
  const std::vector<BookInLanguage> versions = orderedVersions(job);
  const operations::ExportRequest request{.format = "html",
                                          .language = versions.front().language,
                                          .translations = std::span(versions).subspan(1)};
  return {{"html", operations::exportBook(versions.front().book, request, job.host()).value()}};
}

/// It keeps the book's numbers beside it, as `ffc export` does.
Json printBook(Job& job) {
  const operations::PaperExportRequest request{job.text("format"),
                                               paper::pageSizeNamed(job.text("page"))};
  if (!exporterNamed(request.format).isOnPaper())
    throw std::invalid_argument("that format is not for paper");
  const std::vector<BookInLanguage> versions = orderedVersions(job);
  const auto& [book, language] = versions.front();
  const operations::PaperBook paper = operations::printBook(book, {language}, job.host());
  if (!paper.printing) throw HasErrors(paper.book);
  const operations::PaperFiles files = operations::exportToPaper(paper, request, job.host());
  if (files.numbers)
    replaceFile(job.folder().locateVisible(paper::numbersFileOf(paper.book)), *files.numbers);
  return {{"bytes", absl::Base64Escape(files.bytes)}};
}

Json compileBook(Job& job) {
  return {{"bytes", absl::Base64Escape(orderedVersions(job).front().book.bytecode())}};
}

}  // namespace ff::studio
