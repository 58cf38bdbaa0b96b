#include "compiler/tools/studio/RootFolder.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "compiler/driver/SourceFormat.h"
#include "compiler/publish/typst/Typst.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

/// The page asks for the list every second, and the folder may be someone's whole home.
constexpr std::size_t kMaxEntriesSeen = 5'000;

bool isHidden(const fs::path& name) { return name.string().starts_with('.'); }

bool isSource(const fs::path& path) { return isInOwnLanguage(path) || extensionOf(path) == ".po"; }

/// What a paper edition keeps beside its book, which an import must bring along.
bool isPaperCompanion(const fs::path& path) {
  return extensionOf(path) == ".numbers" || path.string().ends_with(typst::kStyleExtension);
}

[[noreturn]] void refusePath(const fs::path& path, std::string_view reason) {
  throw FileError(fmt::format("the studio cannot open `{}`: {}", path.string(), reason));
}

}  // namespace

fs::path RootFolder::locate(const fs::path& path) const {
  if (path.string().find('\0') != std::string::npos) refusePath("", "the name holds a NUL");
  std::error_code error;
  fs::path place = fs::weakly_canonical(root_ / path, error);
  if (error) refusePath(path, error.message());

  // A link is still in the path if it leads nowhere, or was reached through `missing/..`.
  const fs::path relative = place.lexically_relative(root_);
  fs::path walked = root_;
  for (const fs::path& step : relative) {
    walked /= step;
    if (step == ".." || fs::is_symlink(walked, error))
      refusePath(path, "it leads out of the book's folder; put a copy inside");
  }
  if (fs::exists(place, error) && !fs::is_regular_file(place, error))
    refusePath(path, "it is not a plain file");
  return place;
}

fs::path RootFolder::locateVisible(const fs::path& path) const {
  fs::path place = locate(path);
  if (std::ranges::any_of(place.lexically_relative(root_), isHidden))
    refusePath(path, "a name that starts with a dot is hidden; choose another");
  return place;
}

fs::path RootFolder::locateSource(const fs::path& path) const {
  if (const fs::path place = locate(path); !isSource(place) && !isPaperCompanion(place))
    refusePath(path, "its name must end in .ff, .fight or .po");
  return locateVisible(path);
}

FileReader RootFolder::reader() const {
  return [this](const fs::path& path, std::size_t maxBytes) {
    return readFile(locate(path), maxBytes);
  };
}

std::vector<std::string> RootFolder::sources() const {
  std::vector<std::string> paths;
  std::size_t seen = 0;
  std::error_code ignored;
  for (std::deque folders = {root_}; !folders.empty(); folders.pop_front()) {
    for (fs::directory_iterator entry(folders.front(), ignored);
         entry != fs::directory_iterator() && seen++ < kMaxEntriesSeen; entry.increment(ignored)) {
      const fs::path& path = entry->path();
      if (isHidden(path.filename()) || entry->is_symlink(ignored)) continue;
      if (entry->is_directory(ignored)) folders.push_back(path);
      if (entry->is_regular_file(ignored) && isSource(path))
        paths.push_back(path.lexically_relative(root_).string());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace ff::studio
