#include "runtime/system/Destination.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "runtime/support/Numbers.h"
#include "runtime/system/Descriptor.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

bool namesDescriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(path.parent_path(), ignored);
  return folder.native().starts_with("/proc/") && folder.filename() == "fd";
}

/// Opening one of our own descriptors anew would lose its position in the file.
int openStream(const fs::path& path) {
  const fs::path target = followLinks(path);
  if (std::error_code ignored; fs::equivalent(target.parent_path(), "/proc/self/fd", ignored))
    return dup(parseInteger<int>(target.filename().native()).value_or(-1));
  return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

}  // namespace

fs::path followLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code isNoLink;
    const fs::path next = fs::read_symlink(path, isNoLink);
    if (isNoLink || namesDescriptor(path)) break;
    path = path.parent_path() / next;
  }
  return path;
}

bool isStream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || namesDescriptor(followLinks(path));
}

void writeToStream(const fs::path& path, std::string_view bytes) {
  static_cast<void>(std::fflush(stdout));
  const Descriptor stream(openStream(path));
  if (!stream.isOpen() || !stream.writeAll(bytes)) failToWrite(path, errno);
}

void failToWrite(const fs::path& path, std::string_view reason) {
  throw FileError(fmt::format("cannot write `{}`: {}", path.string(), reason));
}

void failToWrite(const fs::path& path, int error) {
  failToWrite(path, error == EISDIR ? "it is a folder, not a file"
                                    : std::generic_category().message(error));
}

}  // namespace ff
