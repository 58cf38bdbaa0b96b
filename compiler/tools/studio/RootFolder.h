#pragma once

#include <vector>

#include "compiler/driver/Loader.h"

namespace ff::studio {

/// The folder that the studio was started on. Every path that comes from the page or from a book
/// goes through here, and what leads out of the folder is refused with a FileError.
class RootFolder {
 public:
  explicit RootFolder(const std::filesystem::path& root)
      : root_(std::filesystem::canonical(root)) {}

  const std::filesystem::path& root() const { return root_; }

  /// Where `path`, which is absolute or starts from the root, leads once links are followed. The
  /// file need not exist; if it does, it is a plain one.
  std::filesystem::path locate(const std::filesystem::path& path) const;
  /// The same, for a file that is not hidden.
  std::filesystem::path locateVisible(const std::filesystem::path& path) const;
  /// The same, for all that the page may change: `sources`, and a paper edition's numbers and
  /// style.
  std::filesystem::path locateSource(const std::filesystem::path& path) const;

  /// For the compiler. It must not outlive this object.
  FileReader reader() const;

  /// The paths of the `.ff`, `.fight` and `.po` files, in order. In a huge tree, the nearest.
  std::vector<std::string> sources() const;

 private:
  std::filesystem::path root_;
};

}  // namespace ff::studio
