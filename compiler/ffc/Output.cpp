#include "compiler/ffc/Output.h"

#include <fmt/format.h>

#include "compiler/driver/SourceFormat.h"

namespace ff {

namespace fs = std::filesystem;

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
  if (formatOf(output) || formatOf(fs::canonical(output, ignored))) {
    throw FileError(
        fmt::format("cannot write `{}`: it names a source file; give `-o` a name that ends in {}",
                    output.string(), extension));
  }
}

}  // namespace ff
