#include "compiler/tools/ffc/PaperOutput.h"

#include <fmt/format.h>

#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Destination.h"

namespace ff {
namespace {

void writeCompanions(const std::vector<Companion>& companions,
                     const std::filesystem::path& output) {
  for (const auto& [name, bytes, isAuthors] : companions) {
    const std::filesystem::path path = output.parent_path() / name;
    if (isAuthors && std::filesystem::exists(path)) continue;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    replaceFile(path, bytes);
  }
}

/// Ctrl-C stops Typst, and lets its folder be cleared away.
operations::PaperFiles setPages(const operations::PaperBook& paper,
                                const operations::PaperExportRequest& request) {
  try {
    return operations::exportToPaper(paper, request, InterruptibleHost());
  } catch (const typst::TypesetError&) {
    Interrupt::endIfRequested("ffc: the export was interrupted, so nothing is written\n");
    throw;
  }
}

}  // namespace

std::optional<operations::PaperBook> printOrReport(const Compilation& screen,
                                                   const paper::PrintOptions& options) {
  operations::PaperBook paper = operations::printBook(screen, options, systemHost());
  printDiagnostics(paper.book.diagnostics(), paper.book.sources());
  return paper.printing ? std::optional(std::move(paper)) : std::nullopt;
}

void writePaperEdition(const operations::PaperBook& paper, operations::PaperExportRequest request,
                       const std::filesystem::path& output, bool isForced) {
  const OutputFormat& format = exporterNamed(request.format).format;
  refuseToReplaceSource(output, paper.book, format.extension);
  const bool isFile = !isStandardOutput(output) && !isStream(output);
  if (isFile) request.stem = output.stem().string();
  const operations::PaperFiles files = setPages(paper, request);
  writeOutput(output, files.bytes, format, isForced);
  if (isFile) writeCompanions(files.companions, output);

  const std::filesystem::path list = paper::numbersFileOf(paper.book);
  const auto tell = [](const std::string& news) {
    print(stderr, fmt::format("ffc: {}\n", unicode::printable(news)));
  };
  try {
    if (files.numbers) replaceFile(list, *files.numbers);
  } catch (const FileError& error) {
    tell(fmt::format("{}; the next edit may therefore move the sections' numbers", error.what()));
  }
  if (files.numbers && paper.printing->numbering.isEndingOvertaken)
    tell(
        "the best ending has kept its number, and new sections follow it; `--renumber` puts it "
        "last again");
}

}  // namespace ff
