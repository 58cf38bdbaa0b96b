#include "compiler/tools/ffc/ExportCommand.h"

#include <algorithm>
#include <set>

#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/ffc/PaperOutput.h"
#include "compiler/tools/operations/Export.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"

namespace ff {
namespace {

/// What they all say of the book's own files is said once. False if any has errors.
bool printAllDiagnostics(std::span<const BookInLanguage> versions) {
  std::set<std::pair<std::uint32_t, std::string>> said;
  for (const BookInLanguage& version : versions) {
    Diagnostics fresh;
    for (const Diagnostic& diagnostic : version.book.diagnostics().all()) {
      if (said.emplace(diagnostic.range.begin, diagnostic.message).second) fresh.add(diagnostic);
    }
    printDiagnostics(fresh, version.book.sources());
  }
  return std::ranges::none_of(versions, &Compilation::hasErrors, &BookInLanguage::book);
}

}  // namespace

ExitCode ExportCommand::run() const {
  const Exporter& exporter = exporterNamed(format);
  if (!exporter.isMap && (isShaded || showsChoices)) {
    throw std::invalid_argument(
        "`--playtest`, `--choices` and `--no-choices` are for a map; use `--to svg` or `--to dot`");
  }
  if (!exporter.isOnPaper() && (page || renumbers)) {
    throw std::invalid_argument(
        "`--page` and `--renumber` are for paper; use `--to pdf`, `--to docx`, `--to epub` or "
        "`--to typst`");
  }
  const paper::PageSize size = page ? paper::pageSizeNamed(*page) : paper::PageSize{};
  if (languages.size() > 1 && format != "html")
    throw std::invalid_argument("only a page can hold several languages; give `--lang` once");
  const std::vector<BookInLanguage> versions =
      operations::versionsOf(source, isDraft, languages, systemHost());
  if (!printAllDiagnostics(versions)) return ExitCode::InputHasErrors;
  const Compilation& compilation = versions.front().book;

  const std::filesystem::path target = outputOf(output, source, exporter.format.extension);
  if (exporter.isOnPaper()) {
    const std::optional<operations::PaperBook> paper =
        printOrReport(compilation, {versions.front().language, renumbers});
    if (!paper) return ExitCode::InputHasErrors;
    writePaperEdition(*paper, {format, size}, target, isForced);
    return ExitCode::Done;
  }
  refuseToReplaceSource(target, compilation, exporter.format.extension);
  operations::ExportRequest request{
      format, versions.front().language, {.showsChoices = showsChoices}};
  request.translations = std::span(versions).subspan(1);
  if (isShaded) request.shading = playtest;
  const std::optional<std::string> made =
      isShaded ? operations::exportBook(compilation, request, InterruptibleHost())
               : operations::exportBook(compilation, request, systemHost());
  Interrupt::endIfRequested("ffc: the playtest was interrupted, so no map is written\n");
  writeOutput(target, made.value(), exporter.format, isForced);
  warnOfDifferentPlay(compilation);
  return ExitCode::Done;
}

}  // namespace ff
