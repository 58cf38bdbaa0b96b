#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace ff {

/// `not_found` for a link that leads nowhere.
std::filesystem::file_type typeOf(const std::filesystem::path& path);

/// Finds files whose names are not quite as they were typed. It lists each folder once at most.
class DiskNames {
 public:
  /// The names in a folder, by their folded forms.
  using Listing = std::map<std::string, std::string>;

  const Listing& listingOf(const std::filesystem::path& folder);

  /// How the disk spells a path within `folder`, which may differ in letter case and in accents'
  /// form.
  std::optional<std::string> spellingOf(const std::filesystem::path& folder,
                                        const std::filesystem::path& path);

  /// `name` within `folder`, with its accents as the disk has them. Some systems store an accent
  /// apart from its letter, which nobody can see or type.
  std::filesystem::path pathOf(const std::filesystem::path& folder, const std::string& name);

 private:
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace ff
