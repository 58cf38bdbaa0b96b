#include "runtime/game/Slots.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/game/DataFolders.h"
#include "runtime/game/SaveFiles.h"
#include "runtime/save/Scene.h"
#include "runtime/support/Files.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kMostNameBytes = 100;

/// Readable, safe whatever the id holds, and different for ids that read alike.
std::string folderNameOf(std::string_view id) {
  std::string name;
  const std::string folded = unicode::folded(id.substr(0, kMostNameBytes));
  for (std::string_view rest = folded; !rest.empty() && name.size() < kMostNameBytes;) {
    const unicode::Character character = unicode::first(rest);
    if (unicode::isNamePart(character.code)) {
      name += rest.substr(0, character.size);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
    rest.remove_prefix(character.size);
  }
  if (!name.empty() && !name.ends_with('-')) name += '-';
  return fmt::format("{}{:08x}", name, save::cueOf(id));
}

std::string progressIn(const std::filesystem::path& path, const Book& book) {
  try {
    const auto summary = summarizeSave(book, readSaveFile(path));
    if (const auto* error = std::get_if<SaveError>(&summary))
      return fmt::format("it {}", explain(*error));
    return describe(std::get<SaveSummary>(summary));
  } catch (const FileError& error) {
    return error.what();
  }
}

}  // namespace

std::filesystem::path Slots::folder() const {
  return userDataFolder() / "saves" / folderNameOf(book_.data().id()->string_view());
}

void Slots::makeFolder() const {
  std::error_code error;
  const std::filesystem::path own = folder();
  std::filesystem::create_directories(own, error);
  if (error) throw FileError(fmt::format("cannot make `{}`: {}", own.string(), error.message()));
  // Saves hold what a reader types. A file system without permissions can still keep them.
  using std::filesystem::perms;
  for (const std::filesystem::path& made : {own.parent_path(), own}) {
    std::filesystem::permissions(made, perms::group_all | perms::others_all,
                                 std::filesystem::perm_options::remove, error);
  }
}

std::filesystem::path Slots::pathOf(std::string_view name) const {
  const std::string folded = unicode::folded(name);
  if (folded.size() > kMostNameBytes || folded.starts_with('.') ||
      folded.find('/') != std::string::npos || unicode::printable(folded) != folded) {
    throw FileError("a save's name is a few words, with no `/` in it and no `.` at its start");
  }
  return folder() / (folded + ".json");
}

std::vector<Slots::Entry> Slots::list(std::size_t most) const {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder(), ignored)) {
    if (file.path().extension() == ".json" && file.is_regular_file(ignored))
      files.emplace_back(file.last_write_time(ignored), file.path());
  }
  std::ranges::sort(files, std::greater{});
  files.resize(std::min(files.size(), most));
  std::vector<Entry> entries;
  entries.reserve(files.size());
  for (const auto& [time, path] : files)
    entries.push_back({path.stem().string(), progressIn(path, book_)});
  return entries;
}

std::string describe(const SaveSummary& summary) {
  std::string where = summary.place.substr(0, 2 * kMostNameBytes);
  if (summary.outcome == "win") where = "Won";
  if (summary.outcome == "lose") where = "Lost";
  if (summary.outcome == "end") where = "Finished";
  if (where.empty()) where = "Begun";
  if (summary.moves == 0) return where;
  return fmt::format("{}, after {} move{}", where, summary.moves, summary.moves == 1 ? "" : "s");
}

}  // namespace ff
