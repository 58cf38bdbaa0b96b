#include "compiler/tools/ffc/ConvertCommand.h"

#include "compiler/driver/SourceFormat.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/native/NativeHost.h"
#include "compiler/tools/operations/Convert.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/system/Destination.h"
#include "runtime/system/StagedFile.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

void checkOutput(const fs::path& output, const Sources& sources) {
  std::error_code ignored;
  const auto isOutput = [&](const SourceFile& file) {
    return file.library.empty() && fs::equivalent(output, file.path, ignored);
  };
  std::string_view problem;
  if (formatOf(output) != SourceFormat::Book && !isStream(output))
    problem = "a book's name ends in .ff";
  if (std::ranges::any_of(sources.files(), isOutput)) problem = "it is the adventure's source";
  if (!problem.empty()) {
    throw FileError(
        fmt::format("cannot write `{}`: {}; give `-o` another name", output.string(), problem));
  }
}

/// The book is the author's to edit from then on, so a different one is never replaced.
void writeUnlessDifferent(const fs::path& output, const std::string& book) {
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored) && StagedFile(output, book).commitIfAbsent()) return;
  if (readFile(output, book.size()) == book) return;
  failToWrite(output,
              "it already holds a different book, and any edits in it would be lost; give `-o` "
              "another name, or `--force` to replace it");
}

}  // namespace

ExitCode ConvertCommand::run() const {
  const auto [original, text] = operations::convert({source}, nativeHost());
  if (!isStandardOutput(output)) checkOutput(output, original.sources());
  printDiagnostics(original.diagnostics(), original.sources());
  if (!text) return ExitCode::InputHasErrors;

  if (isStandardOutput(output)) {
    print(stdout, *text);
  } else if (isForced || isStream(output)) {
    replaceFile(output, *text);
  } else {
    writeUnlessDifferent(output, *text);
  }
  return ExitCode::Done;
}

}  // namespace ff
