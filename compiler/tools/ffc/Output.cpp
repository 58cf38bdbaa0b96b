#include "compiler/tools/ffc/Output.h"

#include <fmt/format.h>

#include <fstream>

#include "compiler/driver/SourceFormat.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/system/Console.h"
#include "runtime/system/Destination.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// Whether the file holds something that making the output again could not bring back.
bool holdsOtherWork(const fs::path& output, const OutputFormat& format) {
  std::error_code isAbsent;
  const std::uintmax_t size = fs::file_size(output, isAbsent);
  if (isAbsent) return false;
  const auto readFrom = [&](std::uintmax_t offset) {
    std::string bytes(std::min<std::uintmax_t>(size, kMebibyte), '\0');
    bytes.resize(std::ifstream(output)
                     .seekg(static_cast<std::streamoff>(offset))
                     .read(bytes.data(), std::ssize(bytes))
                     .gcount());
    return bytes;
  };
  const std::string start = readFrom(0);
  if (start.empty() || start.find(format.signature) != std::string::npos) return false;
  // A PDF says who made it after its pages.
  if (start.size() == kMebibyte &&
      readFrom(size - kMebibyte).find(format.signature) != std::string::npos)
    return false;
  return extensionOf(output) != format.extension ||
         start.find_first_of(format.commonCharacters) != std::string::npos;
}

bool isNamedLikeSource(const fs::path& path) {
  const Importer* importer = importerFor(path);
  return importer != nullptr ? !importer->hasCommonExtension : isInOwnLanguage(path);
}

}  // namespace

fs::path outputOf(const std::optional<std::string>& given, const fs::path& source,
                  std::string_view extension) {
  if (given) return *given;
  std::error_code ignored;
  if (!fs::is_directory(source, ignored)) return fs::path(source).replace_extension(extension);
  fs::path folder = source.has_filename() ? source : source.parent_path();
  if (folder.filename() == "." || folder.filename() == "..")
    folder /= fs::canonical(folder).filename();
  return folder += extension;
}

void refuseToReplaceSource(const fs::path& output, const Compilation& compilation,
                           std::string_view extension) {
  if (isStandardOutput(output)) return;
  std::error_code ignored;
  const auto protect = [&](std::string_view kind, const fs::path& path) {
    if (!fs::equivalent(output, path, ignored)) return;
    throw FileError(
        fmt::format("cannot write `{}`: it is the book's {} `{}`; give `-o` another name",
                    output.string(), kind, path.string()));
  };
  for (const SourceFile& file : compilation.sources().files()) {
    if (file.library.empty()) protect("source", file.path);
  }
  for (const Picture& picture : compilation.pictures()) protect("picture", picture.path);
  if (isNamedLikeSource(output) || isNamedLikeSource(followLinks(output))) {
    throw FileError(
        fmt::format("cannot write `{}`: it names a source file; give `-o` a name that ends in {}",
                    output.string(), extension));
  }
}

void writeOutput(const fs::path& output, std::string_view bytes, const OutputFormat& format,
                 bool isForced) {
  if (isStandardOutput(output)) return print(stdout, bytes);
  if (!isForced && !isStream(output) && holdsOtherWork(output, format)) {
    failToWrite(output, fmt::format("it is not a {} file that ffc made; give `-o` another name, or "
                                    "`--force` to replace it",
                                    format.extension));
  }
  replaceFile(output, bytes);
}

void warnOfDifferentPlay(const Compilation& book) {
  if (!book.lacksLogic()) return;
  print(stderr, fmt::format("{}: this book lacks logic that is not translated, so it may not play "
                            "as it does in Twine: it can skip passages, or end too soon\n",
                            Painter(stderr)(Style::Yellow, "warning")));
}

void warnOfMissingLogic(const Compilation& book) {
  if (!book.lacksLogic()) return;
  print(stderr, fmt::format("{}: these figures leave out logic that is not translated, so what no "
                            "game does here may still happen in Twine\n",
                            Painter(stderr)(Style::Yellow, "warning")));
}

}  // namespace ff
