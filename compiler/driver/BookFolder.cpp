#include "compiler/driver/BookFolder.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "compiler/driver/SourceFormat.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// Never a pipe or a device, whose reading might not end.
std::vector<std::string> listTextFiles(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
    if (extensionOf(entry.path()) == ".txt" && entry.is_regular_file(ignored))
      names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

bool isMainFile(const std::string& name) { return formatOf(name) == SourceFormat::AdventureBook; }

}  // namespace

fs::path mainFileOf(const fs::path& source) {
  std::error_code ignored;
  if (!fs::is_directory(source, ignored)) return source;
  std::vector<std::string> names = listTextFiles(source);
  if (names.empty()) return source;
  std::erase_if(names, std::not_fn(isMainFile));
  if (names.empty()) {
    throw FileError(fmt::format(
        "cannot read `{}`: it is a folder with no adventure.txt; add one, or name a book's file",
        source.string()));
  }
  // Lower case is sorted last, and wins.
  fs::path mainFile = source / names.back();
  refuseLinkOutOfFolder(mainFile);
  return mainFile;
}

std::vector<std::string> listPageFiles(const fs::path& mainFile) {
  std::vector<std::string> names = listTextFiles(mainFile.parent_path());
  std::erase_if(names, isMainFile);
  return names;
}

void refuseLinkOutOfFolder(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_symlink(file, ignored)) return;
  const fs::path folder = fs::canonical(file.parent_path() / ".", ignored);
  const fs::path relative = fs::canonical(file, ignored).lexically_relative(folder);
  if (!relative.empty() && *relative.begin() != "..") return;
  throw FileError(
      fmt::format("cannot read `{}`: it is a link that leads out of the folder; put a copy there",
                  file.string()));
}

}  // namespace ff
