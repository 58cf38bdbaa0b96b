#include "compiler/driver/FileSpellings.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {

namespace fs = std::filesystem;

const FileSpellings::Listing& FileSpellings::listingOf(const fs::path& folder) {
  const auto [known, isNew] = listings_.try_emplace(folder);
  Listing& listing = known->second;
  if (!isNew) return listing;
  for (const auto& [name, isFile] : tree_.entriesOf(folder)) {
    std::string& first = listing.try_emplace(unicode::folded(name), name).first->second;
    first = std::min(first, name);
  }
  return listing;
}

std::optional<std::string> FileSpellings::spellingOf(const fs::path& folder, const fs::path& path) {
  fs::path spelling;
  for (const fs::path& part : path) {
    if (tree_.typeOf(folder / spelling / part) != fs::file_type::not_found) {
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

fs::path FileSpellings::pathOf(const fs::path& folder, const std::string& name) {
  const std::optional<std::string> spelling = spellingOf(folder, name);
  const bool isSame = spelling && unicode::normalized(*spelling) == unicode::normalized(name);
  return folder / (isSame ? *spelling : name);
}

}  // namespace ff
