#pragma once

#include <concepts>
#include <functional>

#include "compiler/driver/FileTree.h"

namespace ff {

/// The compiler's only way to a book's files: a function that has the contract of `readFile`, and
/// the tree in which their names are looked up. The two are apart so that an editor can answer for
/// a file on the disk with text that it has not saved.
class FileReader {
 public:
  /// `tree` must outlive the reader.
  template <typename Read>
    requires(!std::same_as<Read, FileReader> &&
             std::invocable<Read&, const std::filesystem::path&, std::size_t>)
  FileReader(Read read, const FileTree& tree = diskTree()) : read_(std::move(read)), tree_(&tree) {}

  std::optional<std::string> operator()(const std::filesystem::path& path,
                                        std::size_t maxBytes) const {
    return read_(path, maxBytes);
  }

  const FileTree& tree() const { return *tree_; }

 private:
  std::function<std::optional<std::string>(const std::filesystem::path&, std::size_t)> read_;
  const FileTree* tree_;
};

}  // namespace ff
