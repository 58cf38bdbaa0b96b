#include "compiler/tools/ffc/CompileCommand.h"

#include "compiler/tools/ffc/HugePages.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/operations/Check.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"

namespace ff {

ExitCode CompileCommand::run() const {
  if (output && isStandardOutput(*output) && isTerminal(stdout)) {
    throw std::invalid_argument(
        "a compiled book is not text; send `-o -` to a file or a pipe, or give `-o` a name");
  }
  prepareHeapFor(source);
  // The process ends next, and freeing a large book piece by piece takes a tenth of its time.
  static const Compilation& compilation =
      *new Compilation(operations::check({source, isDraft, language}, systemHost()));
  const std::filesystem::path target = outputOf(output, source, ".ffb");
  // `ffc book.ffb` would be its own target, but its error says better what is wrong.
  if (output || !compilation.hasErrors()) refuseToReplaceSource(target, compilation, ".ffb");

  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;
  writeOutput(target, compilation.bytecode(), {".ffb", format::BookIdentifier()}, isForced);
  warnOfDifferentPlay(compilation);
  return ExitCode::Done;
}

}  // namespace ff
