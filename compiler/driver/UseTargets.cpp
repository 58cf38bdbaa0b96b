#include "compiler/driver/UseTargets.h"

#include <fmt/format.h>

#include "compiler/driver/FileSpellings.h"
#include "compiler/frontend/import/Importer.h"
#include "compiler/frontend/source/Speller.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// In quotes, as it would follow `use`.
std::optional<std::string> guessFile(const std::string& name, const fs::path& folder,
                                     const FileTree& tree) {
  FileSpellings spellings(tree);
  for (const std::string& candidate : {name, name + ".ff", name + ".fight"}) {
    const std::optional<std::string> file = spellings.spellingOf(folder, candidate);
    if (file && tree.typeOf(folder / *file) == fs::file_type::regular)
      return fmt::format("\"{}\"", *file);
  }
  return std::nullopt;
}

std::optional<std::string> whyUnusable(const fs::path& path, fs::file_type type) {
  if (type == fs::file_type::directory) return "is a folder; name a .ff file in it";
  // Reading a pipe or a device might never end.
  if (fs::is_other(fs::file_status(type))) return "is a device or a pipe; name a .ff file";
  if (const Importer* importer = importerFor(path);
      importer != nullptr && importer->isOwnLanguage == nullptr)
    return fmt::format("{}, which is a whole book; compile it on its own", importer->description);
  return std::nullopt;
}

/// Without `.` and `..`, unless a link gives them a meaning.
fs::path tidied(const fs::path& path, const FileTree& tree) {
  fs::path normal = path.lexically_normal();
  if (normal == path) return normal;
  const std::optional<fs::path> real = tree.realPathOf(path);
  return real && real == tree.realPathOf(normal) ? normal : path;
}

}  // namespace

const LibraryModule* findUsedModule(const ast::Name& name, const fs::path& folder,
                                    const FileTree& tree, Diagnostics& diagnostics) {
  if (const LibraryModule* module = findLibraryModule(name.text)) return module;
  std::vector<std::string_view> names;
  for (const LibraryModule& module : libraryModules()) names.push_back(module.name);
  Speller speller(name.text);
  for (const LibraryModule& script : stockScripts()) speller.consider(script.name);
  const std::optional<std::string> file = guessFile(name.text, folder, tree);
  diagnostics.report(Code::BadUse, name.range, "no standard module named `{}`", name.text)
      .suggest(file ? file : speller.considerAll(names).guess(),
               fmt::format("use `{}`, or put a file's name in quotes", fmt::join(names, "` or `")));
  return nullptr;
}

std::optional<fs::path> findUsedFile(const ast::Name& name, const fs::path& folder,
                                     const FileTree& tree, Diagnostics& diagnostics) {
  if (name.text.empty()) {
    diagnostics.report(Code::BadUse, name.range,
                       "this names no file; write a file's name between the quotes");
    return std::nullopt;
  }
  const fs::path path = FileSpellings(tree).pathOf(folder, name.text);
  const fs::file_type type = tree.typeOf(path);

  if (const auto reason = whyUnusable(path, type)) {
    diagnostics.report(Code::BadUse, name.range, "`{}` {}", name.text, *reason);
  } else if (type == fs::file_type::not_found) {
    const std::string stem = path.stem().string();
    const bool isStandard = findLibraryModule(stem) != nullptr || findStockScript(stem) != nullptr;
    const std::string advice =
        isStandard ? fmt::format("for the standard module, write `{}` without quotes", stem)
                   : "give its path from the folder that this file is in";
    diagnostics.report(Code::BadUse, name.range, "no file named `{}`", name.text)
        .suggest(guessFile(name.text, folder, tree), advice)
        .offer(isStandard ? std::optional(Fix::replace(name.range, stem)) : std::nullopt);
  } else {
    return tidied(path, tree);
  }
  return std::nullopt;
}

}  // namespace ff
