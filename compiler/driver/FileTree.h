#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ff {

/// Says which files and folders there are. A fault is not reported here, but when a file is read.
class FileTree {
 public:
  using Path = std::filesystem::path;

  struct Entry {
    std::string name;
    /// A plain file, or a link to one.
    bool isFile = false;
  };

  virtual ~FileTree() = default;

  /// Of what a link leads to, so `not_found` if it leads nowhere.
  virtual std::filesystem::file_type typeOf(const Path& path) const = 0;
  virtual bool isLink(const Path& path) const = 0;
  /// In any order. An empty path is the folder that relative paths start from.
  virtual std::vector<Entry> entriesOf(const Path& folder) const = 0;
  /// Without links, `.` and `..`, so that a file has only one. It need not exist. Nothing if the
  /// path cannot be followed, as through a circle of links.
  virtual std::optional<Path> realPathOf(const Path& path) const = 0;

  virtual std::uintmax_t sizeOf(const Path& file) const = 0;
  /// The first `count` bytes of a file that is too long to be read whole.
  virtual std::string headOf(const Path& file, std::size_t count) const = 0;
};

const FileTree& diskTree();

}  // namespace ff
