#pragma once

#include <map>

#include "compiler/driver/FileReader.h"

namespace ff {

/// A folder that is only in memory. Its paths are relative, and nothing is outside it.
class MemoryFiles : public FileTree {
 public:
  MemoryFiles() = default;
  MemoryFiles(std::initializer_list<std::pair<Path, std::string>> files);

  /// Makes the folders on its path too. Throws FileError if the path leads out, or is a folder's.
  void write(const Path& path, std::string bytes);

  /// It must not outlive this object.
  FileReader reader() const;

  std::filesystem::file_type typeOf(const Path& path) const override;
  bool isLink(const Path& /*path*/) const override { return false; }
  std::vector<Entry> entriesOf(const Path& folder) const override;
  std::optional<Path> realPathOf(const Path& path) const override;
  std::uintmax_t sizeOf(const Path& file) const override { return bytesOf(file).size(); }
  std::string headOf(const Path& file, std::size_t count) const override {
    return bytesOf(file).substr(0, count);
  }

 private:
  const std::string& bytesOf(const Path& file) const;

  // Both are by real path.
  std::map<Path, std::string> files_;
  std::map<Path, std::vector<Entry>> folders_ = {{".", {}}};
};

}  // namespace ff
