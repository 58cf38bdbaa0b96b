#include "compiler/tools/ffc/ConvertCommand.h"

#include "compiler/driver/SourceFormat.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/operations/Convert.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"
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

/// The book and its pictures are the author's to edit from then on, so a different one is never
/// replaced. False if the file is already as it should be.
bool needsWriting(const fs::path& path, std::string_view bytes, std::string_view kind,
                  bool isForced) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return true;
  if (readFile(path, bytes.size()) == bytes) return false;
  if (isForced) return true;
  failToWrite(path, fmt::format("it already holds a different {}, and any edits in it would be "
                                "lost; give `-o` another name, or `--force` to replace it",
                                kind));
}

/// Whatever can be refused comes before the first file is written.
void writeBook(const fs::path& output, const operations::ConvertResult& book, bool isForced) {
  std::vector<std::pair<fs::path, std::string_view>> pictures;
  std::optional<StagedFile> source;
  if (needsWriting(output, *book.text, "book", isForced)) source.emplace(output, *book.text);
  for (const auto& [name, bytes] : book.pictures) {
    const fs::path path = output.parent_path() / name;
    if (needsWriting(path, bytes, "picture", isForced)) pictures.emplace_back(path, bytes);
  }
  for (const auto& [path, bytes] : pictures) {
    std::error_code reportedBelow;
    fs::create_directories(path.parent_path(), reportedBelow);
    replaceFile(path, bytes);
  }
  if (!source) return;
  if (isForced || (!source->commitIfAbsent() && needsWriting(output, *book.text, "book", false)))
    source->commit();
}

}  // namespace

ExitCode ConvertCommand::run() const {
  const bool isFile = !isStandardOutput(output) && !isStream(output);
  const operations::ConvertResult book =
      operations::convert({source, isFile ? output : source}, systemHost());
  const Compilation& original = book.original;
  if (!isStandardOutput(output)) checkOutput(output, original.sources());
  printDiagnostics(original.diagnostics(), original.sources());
  if (!book.text) return ExitCode::InputHasErrors;

  if (isFile) {
    writeBook(output, book, isForced);
    return ExitCode::Done;
  }
  if (isStandardOutput(output)) {
    print(stdout, *book.text);
  } else {
    replaceFile(output, *book.text);
  }
  if (std::ranges::any_of(original.pictures(),
                          [](const Picture& each) { return each.path.empty(); }))
    print(stderr, "ffc: the pictures were not written; name a .ff file with `-o` to get them\n");
  return ExitCode::Done;
}

}  // namespace ff
