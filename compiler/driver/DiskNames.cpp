#include "compiler/driver/DiskNames.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {

namespace fs = std::filesystem;

fs::file_type typeOf(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

const DiskNames::Listing& DiskNames::listingOf(const fs::path& folder) {
  const auto [known, isNew] = listings_.try_emplace(folder);
  Listing& listing = known->second;
  if (!isNew) return listing;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
    const std::string name = entry.path().filename().string();
    std::string& first = listing.try_emplace(unicode::folded(name), name).first->second;
    first = std::min(first, name);
  }
  return listing;
}

std::optional<std::string> DiskNames::spellingOf(const fs::path& folder, const fs::path& path) {
  fs::path spelling;
  for (const fs::path& part : path) {
    if (typeOf(folder / spelling / part) != fs::file_type::not_found) {
      spelling /= part;
      continue;
    }
    const Listing& listing = listingOf(folder / spelling);
    const auto found = listing.find(unicode::folded(part.string()));
    if (found == listing.end()) return std::nullopt;
    spelling /= found->second;
  }
  return spelling.string();
}

fs::path DiskNames::pathOf(const fs::path& folder, const std::string& name) {
  const std::optional<std::string> spelling = spellingOf(folder, name);
  const bool isSame = spelling && unicode::normalized(*spelling) == unicode::normalized(name);
  return folder / (isSame ? *spelling : name);
}

}  // namespace ff
