#pragma once

#include <mutex>

#include "compiler/studio/Folder.h"

namespace ff::studio {

/// Of one file. The page sends a whole file with each save.
inline constexpr std::size_t kMaxEditedBytes = 16 * 1'024 * 1'024;

/// A hash of a file's bytes, or nothing if there is no such file.
using Version = std::optional<std::string>;

/// Reads and changes the writer's files, and never loses any text of theirs. Paths start from the
/// folder. Any thread may call it, and each function throws FileError for the writer to read.
class Store {
 public:
  struct Content {
    Version version;
    /// As `plainTextOf` gives it.
    std::string text;
    /// A file that is not UTF-8 can be looked at, but a save would damage it.
    bool isUtf8 = true;
  };

  struct Copy {
    std::string path;
    Version version;
  };

  explicit Store(const Folder& folder) : folder_(folder) {}

  Content read(const std::string& path) const;
  /// Changes whenever the file does, and is far cheaper than its version.
  std::string stampOf(const std::string& path) const;

  /// Gives the new version. Gives nothing, and writes nothing, if the file is no longer `base`.
  Version save(const std::string& path, const Version& base, std::string_view text);
  /// Never onto another file.
  void rename(const std::string& from, const std::string& to);

  /// Keeps `text`, or else the file as it now is, under a new name in the folder `set-aside`.
  Copy setAside(const std::string& path, std::optional<std::string> text);
  /// Moves the file to `set-aside`, and gives its path there.
  std::string remove(const std::string& path);
  /// Undoes `remove`.
  void restore(const std::string& copy, const std::string& path);

 private:
  std::string freePathAside(const std::filesystem::path& file) const;

  const Folder& folder_;
  std::mutex changing_;
};

}  // namespace ff::studio
