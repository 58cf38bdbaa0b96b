#include "compiler/tools/ffc/ConvertCommand.h"

#include "compiler/driver/Compilation.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/publish/source/Convert.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/system/Destination.h"
#include "runtime/system/StagedFile.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

void refuseOwnLanguages(const std::string& source) {
  const std::optional<SourceFormat> format = formatOf(source);
  if (format == SourceFormat::Book || format == SourceFormat::FightScript) {
    throw FileError(fmt::format(
        "cannot convert `{}`: it is in one of Turnto's own languages; name a .json adventure or "
        "an Adventure Book folder",
        source));
  }
}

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

/// Prints what is wrong with the adventure. A dangling exit is only a warning.
bool isFitToConvert(const ConvertCommand& command) {
  const Compilation compilation(command.source, {.isDraft = true});
  if (!isStandardOutput(command.output)) checkOutput(command.output, compilation.sources());
  printDiagnostics(compilation.diagnostics(), compilation.sources());
  return !compilation.hasErrors();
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
  refuseOwnLanguages(source);
  if (!isFitToConvert(*this)) return ExitCode::InputHasErrors;

  const std::string book = convertToBook(source, readFile);
  if (isStandardOutput(output)) {
    print(stdout, book);
  } else if (isForced || isStream(output)) {
    replaceFile(output, book);
  } else {
    writeUnlessDifferent(output, book);
  }
  return ExitCode::Done;
}

}  // namespace ff
