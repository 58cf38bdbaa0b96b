#include "compiler/driver/UseTargets.h"

#include <fmt/format.h>

#include "compiler/driver/DiskNames.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/frontend/source/Speller.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// In quotes, as it would follow `use`.
std::optional<std::string> guessFile(const std::string& name, const fs::path& folder) {
  DiskNames disk;
  for (const std::string& candidate : {name, name + ".ff", name + ".fight"}) {
    const std::optional<std::string> file = disk.spellingOf(folder, candidate);
    if (file && typeOf(folder / *file) == fs::file_type::regular)
      return fmt::format("\"{}\"", *file);
  }
  return std::nullopt;
}

std::optional<std::string_view> whyUnusable(const fs::path& path) {
  if (typeOf(path) == fs::file_type::directory) return "is a folder; name a .ff file in it";
  std::error_code ignored;
  // Reading a pipe or a device might never end.
  if (fs::is_other(path, ignored)) return "is a device or a pipe; name a .ff file";
  if (formatOf(path) == SourceFormat::JsonAdventure) {
    return "is a JSON adventure, which is a whole book; compile it on its own";
  }
  if (formatOf(path) == SourceFormat::AdventureBook) {
    return "starts an Adventure Book folder, which is a whole book; compile it on its own";
  }
  return std::nullopt;
}

/// Without `.` and `..`, unless a link gives them a meaning.
fs::path tidied(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path, path.lexically_normal(), ignored) ? path.lexically_normal() : path;
}

}  // namespace

const LibraryModule* findUsedModule(const ast::Name& name, const fs::path& folder,
                                    Diagnostics& diagnostics) {
  if (const LibraryModule* module = findLibraryModule(name.text)) return module;
  std::vector<std::string_view> names;
  for (const LibraryModule& module : libraryModules()) names.push_back(module.name);
  Speller speller(name.text);
  for (const LibraryModule& script : stockScripts()) speller.consider(script.name);
  const std::optional<std::string> file = guessFile(name.text, folder);
  diagnostics.report(Code::BadUse, name.range, "no standard module named `{}`", name.text)
      .suggest(file ? file : speller.considerAll(names).guess(),
               fmt::format("use `{}`, or put a file's name in quotes", fmt::join(names, "` or `")));
  return nullptr;
}

std::optional<fs::path> findUsedFile(const ast::Name& name, const fs::path& folder,
                                     Diagnostics& diagnostics) {
  if (name.text.empty()) {
    diagnostics.report(Code::BadUse, name.range,
                       "this names no file; write a file's name between the quotes");
    return std::nullopt;
  }
  const fs::path path = DiskNames().pathOf(folder, name.text);

  if (const auto reason = whyUnusable(path)) {
    diagnostics.report(Code::BadUse, name.range, "`{}` {}", name.text, *reason);
  } else if (typeOf(path) == fs::file_type::not_found) {
    const std::string stem = path.stem().string();
    const std::string advice =
        findLibraryModule(stem) != nullptr || findStockScript(stem) != nullptr
            ? fmt::format("for the standard module, write `{}` without quotes", stem)
            : "give its path from the folder that this file is in";
    diagnostics.report(Code::BadUse, name.range, "no file named `{}`", name.text)
        .suggest(guessFile(name.text, folder), advice);
  } else {
    return tidied(path);
  }
  return std::nullopt;
}

}  // namespace ff
