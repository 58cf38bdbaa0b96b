#pragma once

#include <map>

#include "compiler/driver/FileTree.h"

namespace ff {

/// Finds files whose names are not quite as they were typed. It lists each folder once at most.
class FileSpellings {
 public:
  /// The names in a folder, by their folded forms.
  using Listing = std::map<std::string, std::string>;

  explicit FileSpellings(const FileTree& tree) : tree_(tree) {}

  const Listing& listingOf(const std::filesystem::path& folder);

  /// How the tree spells a path within `folder`, which may differ in letter case and in accents'
  /// form.
  std::optional<std::string> spellingOf(const std::filesystem::path& folder,
                                        const std::filesystem::path& path);

  /// `name` within `folder`, with its accents as the tree has them. Some systems store an accent
  /// apart from its letter, which nobody can see or type.
  std::filesystem::path pathOf(const std::filesystem::path& folder, const std::string& name);

 private:
  const FileTree& tree_;
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace ff
