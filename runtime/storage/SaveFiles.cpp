#include "runtime/storage/SaveFiles.h"

#include <fmt/format.h>

#include "runtime/save/SaveSummary.h"
#include "runtime/system/Destination.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

[[noreturn]] void refuseSave(const std::filesystem::path& path, SaveError error) {
  const std::string_view advice =
      error == SaveError::OtherBook
          ? "; saves know a book by its `~ id`, or else by its title and its words"
          : "";
  throw FileError(fmt::format("`{}` {}{}", path.string(), explain(error), advice));
}

}  // namespace

std::string readSaveFile(const std::filesystem::path& path) {
  std::optional<std::string> bytes = readFile(path, kMaxSaveBytes);
  if (!bytes) refuseSave(path, SaveError::TooLarge);
  return std::move(*bytes);
}

Playthrough SaveFiles::load(const std::filesystem::path& path, bool mayBeOverwritten) {
  auto resumed = Playthrough::resume(book_, readSaveFile(path), stepLimit_);
  if (const auto* error = std::get_if<SaveError>(&resumed)) refuseSave(path, *error);
  auto& game = std::get<Playthrough>(resumed);
  for (const std::string& notice : game.notices()) view_.advise(notice);
  if (game.notices().empty()) return std::move(game);
  if (mayBeOverwritten) {
    keepCopyOf(path);
  } else {
    view_.advise(fmt::format("The original save is kept as it was, in `{}`.", path.string()));
  }
  return std::move(game);
}

void SaveFiles::write(const std::filesystem::path& path, std::string_view save) const {
  requireWritable(path, save);
  replaceFile(path, save);
}

void SaveFiles::write(ExclusiveFile& file, std::string_view save) const {
  requireWritable(file.path(), save);
  file.replace(save);
}

void SaveFiles::requireWritable(const std::filesystem::path& path, std::string_view save) const {
  if (failedToCopy_.contains(path)) {
    throw FileError(
        fmt::format("`{}` is left as it was, since no copy of it could be made", path.string()));
  }
  if (save.size() > kMaxSaveBytes) failToWrite(path, "a save can be at most 128 MiB");
}

void SaveFiles::prepareToOverwrite(const std::filesystem::path& path, bool keepsAnyGame) {
  if (std::error_code ignored; isStream(path) || !std::filesystem::is_regular_file(path, ignored))
    return;
  const std::string bytes = readSaveFile(path);
  const auto summary = summarizeSave(book_, bytes);
  const auto* error = std::get_if<SaveError>(&summary);
  if (error == nullptr && keepsAnyGame && std::get<SaveSummary>(summary).moves > 0) {
    view_.advise(fmt::format("`{}` holds another game, which --load would resume.", path.string()));
    keepCopyOf(path);
  }
  if (bytes.empty() || error == nullptr) return;
  if (*error == SaveError::NotASave) {
    throw FileError(fmt::format("`{}` {}, and would be lost; save under another name",
                                path.string(), explain(*error)));
  }
  view_.advise(fmt::format("`{}` {}.", path.string(), explain(*error)));
  keepCopyOf(path);
}

/// The name comes from the bytes, so no copy replaces a different one.
void SaveFiles::keepCopyOf(const std::filesystem::path& path) {
  try {
    const std::string bytes = readSaveFile(path);
    const auto mark = static_cast<std::uint32_t>(std::hash<std::string>{}(bytes));
    const std::filesystem::path copy =
        path.parent_path() /
        fmt::format("{}-original-{:08x}{}", path.stem().string(), mark, path.extension().string());
    replaceFile(copy, bytes);
    view_.advise(fmt::format("The original save is kept as `{}`.", copy.string()));
  } catch (const FileError& error) {
    failedToCopy_.insert(path);
    view_.advise(fmt::format("The original save will be left as it is: {}.", error.what()));
  }
}

}  // namespace ff
