#include "compiler/ffc/ExportCommand.h"

#include "compiler/ffc/Output.h"
#include "compiler/publish/page/Page.h"
#include "compiler/report/TextReport.h"

namespace ff {

ExitCode ExportCommand::run() const {
  const Compilation compilation(source, {isDraft});
  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;

  const std::string extension = "." + format;
  const std::filesystem::path target = outputOf(output, source, extension);
  refuseToReplaceSource(target, compilation, extension);
  replaceFile(target, webPageOf(compilation, {.language = language}));
  return ExitCode::Done;
}

}  // namespace ff
