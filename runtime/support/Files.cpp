#include "runtime/support/Files.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int error) {
  const std::string reason =
      error == EISDIR ? "it is a folder, not a file" : std::generic_category().message(error);
  throw FileError(fmt::format("cannot {} `{}`: {}", verb, path.string(), reason));
}

bool writeAll(const File& file, std::string_view bytes) {
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0;
}

/// Most of the time that it takes to read a large file goes on mapping fresh memory, page by page,
/// so this asks for huge pages. Mapping the file itself would be quicker still, but then its bytes
/// could change, or vanish, after they had been verified.
void reserveForFile(std::string& bytes, std::size_t size) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (size < kHugePage) return bytes.reserve(size);
  bytes.reserve(size + kHugePage);
#ifdef MADV_HUGEPAGE
  void* start = bytes.data();
  std::size_t room = bytes.capacity();
  if (std::align(kHugePage, 1, start, room) != nullptr) {
    madvise(start, room - room % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

std::optional<std::string> readFile(const fs::path& path, std::size_t maxBytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path, errno);

  std::string bytes;
  std::error_code hasNoSize;  // A pipe has none, and is limited as it is read.
  if (const auto size = fs::file_size(path, hasNoSize); !hasNoSize) {
    if (size > maxBytes) return std::nullopt;
    reserveForFile(bytes, size);
  }
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) fail("read", path, errno);
    bytes.append(block.data(), count);
    if (bytes.size() > maxBytes) return std::nullopt;
  }
  return bytes;
}

void replaceFile(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status earlier = fs::status(path, ignored);
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    // A rename would put a plain file in the place of a device such as /dev/null.
    if (!writeAll(File(std::fopen(path.c_str(), "wb")), bytes)) fail("write", path, errno);
    return;
  }

  const fs::path target = fs::exists(earlier) ? fs::canonical(path) : path;
  const fs::path temporary =
      target.parent_path() / fmt::format(".ff-{:08x}.tmp", std::random_device()());
  const File file(std::fopen(temporary.c_str(), "wbx"));
  if (!file) fail("write", path, errno);
  if (fs::exists(earlier)) fs::permissions(temporary, earlier.permissions(), ignored);
  if (!writeAll(file, bytes) || fsync(fileno(file.get())) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    fs::remove(temporary, ignored);
    fail("write", path, error);
  }
}

std::string extensionOf(const fs::path& path) { return unicode::folded(path.extension().string()); }

}  // namespace ff
