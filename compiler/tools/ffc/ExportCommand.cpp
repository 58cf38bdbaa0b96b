#include "compiler/tools/ffc/ExportCommand.h"

#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/native/NativeHost.h"
#include "compiler/tools/operations/Export.h"
#include "compiler/tools/report/TextReport.h"

namespace ff {

ExitCode ExportCommand::run() const {
  const Exporter& exporter = exporterNamed(format);
  if (!exporter.isMap && (isShaded || showsChoices)) {
    throw std::invalid_argument(
        "`--playtest`, `--choices` and `--no-choices` are for a map; use `--to svg` or `--to dot`");
  }
  const Compilation compilation = operations::check({source, isDraft}, nativeHost());
  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;

  const std::filesystem::path target = outputOf(output, source, exporter.format.extension);
  refuseToReplaceSource(target, compilation, exporter.format.extension);
  operations::ExportRequest request{format, language, {.showsChoices = showsChoices}};
  if (isShaded) request.shading = playtest;
  const std::optional<std::string> made =
      isShaded ? operations::exportBook(compilation, request, InterruptibleHost())
               : operations::exportBook(compilation, request, nativeHost());
  Interrupt::endIfRequested("ffc: the playtest was interrupted, so no map is written\n");
  writeOutput(target, made.value(), exporter.format, isForced);
  return ExitCode::Done;
}

}  // namespace ff
