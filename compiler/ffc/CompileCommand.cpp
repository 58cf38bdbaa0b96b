#include "compiler/ffc/CompileCommand.h"

#include "compiler/driver/Compilation.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/report/TextReport.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

void refuseToReplaceSource(const fs::path& output, const Sources& sources) {
  std::error_code ignored;
  for (const SourceFile& file : sources.files()) {
    if (file.library.empty() && fs::equivalent(output, file.path, ignored)) {
      throw FileError(
          fmt::format("cannot write `{}`: it is the book's source `{}`; give `-o` another name",
                      output.string(), file.path.string()));
    }
  }
  if (formatOf(output) || formatOf(fs::canonical(output, ignored))) {
    throw FileError(
        fmt::format("cannot write `{}`: it names a source file; give `-o` a name that ends in .ffb",
                    output.string()));
  }
}

/// Beside the source, or inside a folder that is given as `.` or `..`.
fs::path defaultOutputOf(const fs::path& source) {
  std::error_code ignored;
  if (!fs::is_directory(source, ignored)) return fs::path(source).replace_extension(".ffb");
  fs::path folder = source.has_filename() ? source : source.parent_path();
  if (folder.filename() == "." || folder.filename() == "..")
    folder /= fs::canonical(folder).filename();
  return folder += ".ffb";
}

}  // namespace

ExitCode CompileCommand::run() const {
  const Compilation compilation(source, {isDraft});
  const fs::path target = output ? fs::path(*output) : defaultOutputOf(source);
  // `ffc book.ffb` would be its own target, but its error says better what is wrong.
  if (output || !compilation.hasErrors()) refuseToReplaceSource(target, compilation.sources());

  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;
  replaceFile(target, compilation.bytecode());
  return ExitCode::Done;
}

}  // namespace ff
