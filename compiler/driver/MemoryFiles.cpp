#include "compiler/driver/MemoryFiles.h"

#include <fmt/format.h>

#include "runtime/system/Files.h"

namespace ff {

namespace fs = std::filesystem;

namespace {

/// With no `/` at its end, and "." for the top folder.
fs::path normalPathOf(const fs::path& path) {
  const fs::path normal = (path / ".").lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

MemoryFiles::MemoryFiles(std::initializer_list<std::pair<Path, std::string>> files) {
  for (const auto& [path, bytes] : files) write(path, bytes);
}

void MemoryFiles::write(const Path& path, std::string bytes) {
  const auto refuse = [&](std::string_view reason) {
    throw FileError(fmt::format("cannot write `{}`: {}", path.string(), reason));
  };
  Path place = normalPathOf(path);
  if (place.has_root_path() || *place.begin() == "..") refuse("it leads out of the book's folder");
  if (folders_.contains(place)) refuse("it is a folder, not a file");

  bool isNew = files_.insert_or_assign(place, std::move(bytes)).second;
  for (bool isFile = true; isNew; isFile = false) {
    Entry entry{place.filename().string(), isFile};
    place = normalPathOf(place.parent_path());
    isNew = !folders_.contains(place);
    folders_[place].push_back(std::move(entry));
  }
}

FileReader MemoryFiles::reader() const {
  const auto read = [this](const Path& path, std::size_t maxBytes) {
    const std::string& bytes = bytesOf(path);
    return bytes.size() <= maxBytes ? std::optional(bytes) : std::nullopt;
  };
  return {read, *this};
}

fs::file_type MemoryFiles::typeOf(const Path& path) const {
  const Path place = normalPathOf(path);
  if (files_.contains(place)) return fs::file_type::regular;
  return folders_.contains(place) ? fs::file_type::directory : fs::file_type::not_found;
}

std::vector<FileTree::Entry> MemoryFiles::entriesOf(const Path& folder) const {
  const auto found = folders_.find(normalPathOf(folder));
  return found != folders_.end() ? found->second : std::vector<Entry>();
}

std::optional<fs::path> MemoryFiles::realPathOf(const Path& path) const {
  return normalPathOf(path);
}

const std::string& MemoryFiles::bytesOf(const Path& file) const {
  if (const auto found = files_.find(normalPathOf(file)); found != files_.end())
    return found->second;
  const bool isFolder = typeOf(file) == fs::file_type::directory;
  throw FileError(
      fmt::format("cannot read `{}`: {}", file.string(),
                  isFolder ? "it is a folder, not a file" : "No such file or directory"));
}

}  // namespace ff
