#include "compiler/studio/Store.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "compiler/studio/Gate.h"
#include "compiler/studio/LineEnds.h"
#include "runtime/support/Files.h"
#include "runtime/support/Unicode.h"
#include "vm/Limits.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAside = "set-aside";

[[noreturn]] void refuseFile(const fs::path& file, std::string_view reason) {
  throw FileError(fmt::format("`{}` {}", file.filename().string(), reason));
}

[[noreturn]] void refuseSize(const fs::path& file) {
  refuseFile(file, fmt::format("is over the {} MiB that the studio can edit; split it into parts",
                               kMaxEditedBytes / kMebibyte));
}

std::optional<std::string> bytesIfAny(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  std::optional<std::string> bytes = readFile(file, kMaxEditedBytes);
  if (!bytes) refuseSize(file);
  return bytes;
}

Version versionOf(const std::optional<std::string>& bytes) {
  if (!bytes) return std::nullopt;
  return fmt::format("{:016x}", XXH3_64bits(bytes->data(), bytes->size()));
}

void moveToFreeName(const fs::path& from, const fs::path& to) {
  if (!fs::exists(from)) refuseFile(from, "is no longer there");
  if (fs::exists(to)) refuseFile(to, "already exists; choose another name");
  fs::create_directories(to.parent_path());
  fs::rename(from, to);
}

/// Writing takes long enough for another program to slip in, so the file is looked at again once
/// the new bytes are on the disk beside it.
bool replaceIfStill(const fs::path& file, const Version& base, std::string_view bytes) {
  fs::create_directories(file.parent_path());
  const fs::path staged = file.parent_path() / fmt::format(".ff-{}.tmp", newSecret());
  replaceFile(staged, bytes);
  try {
    if (base && fs::exists(file)) fs::permissions(staged, fs::status(file).permissions());
    const bool isStillBase = versionOf(bytesIfAny(file)) == base;
    isStillBase ? fs::rename(staged, file) : static_cast<void>(fs::remove(staged));
    return isStillBase;
  } catch (const std::exception&) {
    fs::remove(staged);
    throw;
  }
}

}  // namespace

Store::Content Store::read(const std::string& path) const {
  const std::optional<std::string> bytes = bytesIfAny(folder_.locateSource(path));
  if (!bytes) return {};
  return {versionOf(bytes), plainTextOf(*bytes), !unicode::findInvalidByte(*bytes)};
}

std::string Store::stampOf(const std::string& path) const {
  struct stat status{};
  lstat((folder_.root() / path).c_str(), &status);
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

Version Store::save(const std::string& path, const Version& base, std::string_view text) {
  const std::scoped_lock lock(changing_);
  const fs::path file = folder_.locateSource(path);
  const std::optional<std::string> earlier = bytesIfAny(file);
  // A save is sent again when its answer was lost.
  if (base && earlier && plainTextOf(*earlier) == text) return versionOf(earlier);
  if (versionOf(earlier) != base) return std::nullopt;
  if (earlier && access(file.c_str(), W_OK) != 0) refuseFile(file, "is read-only");

  const std::optional bytes = inStyleOf(earlier.value_or(""), text);
  if (bytes->size() > kMaxEditedBytes) refuseSize(file);
  return replaceIfStill(file, base, *bytes) ? versionOf(bytes) : std::nullopt;
}

void Store::rename(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(changing_);
  moveToFreeName(folder_.locateSource(from), folder_.locateSource(to));
}

Store::Copy Store::setAside(const std::string& path, std::optional<std::string> text) {
  const std::scoped_lock lock(changing_);
  const fs::path file = folder_.locateSource(path);
  if (!text) text = bytesIfAny(file);
  if (!text) return {};
  std::string copy = freePathAside(file);
  replaceFile(folder_.locate(copy), *text);
  return {std::move(copy), versionOf(text)};
}

std::string Store::remove(const std::string& path) {
  const std::scoped_lock lock(changing_);
  const fs::path file = folder_.locateSource(path);
  std::string copy = freePathAside(file);
  moveToFreeName(file, folder_.locate(copy));
  return copy;
}

void Store::restore(const std::string& copy, const std::string& path) {
  const std::scoped_lock lock(changing_);
  const fs::path file = folder_.locate(copy);
  if (file.parent_path() != folder_.root() / kAside) refuseFile(file, "was not set aside");
  moveToFreeName(file, folder_.locateSource(path));
}

/// The name ends in .txt, so that it opens with a click and is not taken for a book.
std::string Store::freePathAside(const fs::path& file) const {
  const fs::path gitignore = folder_.locate(fs::path(kAside) / ".gitignore");
  if (fs::create_directories(gitignore.parent_path())) replaceFile(gitignore, "*\n");
  for (int number = 1;; ++number) {
    std::string path = fmt::format("{}/{}.{}.txt", kAside, file.filename().string(), number);
    if (!fs::exists(folder_.locate(path))) return path;
  }
}

}  // namespace ff::studio
