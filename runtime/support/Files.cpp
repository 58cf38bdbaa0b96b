#include "runtime/support/Files.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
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

}  // namespace

std::optional<std::string> readFile(const fs::path& path, std::size_t maxBytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path, errno);

  std::string bytes;
  std::error_code hasNoSize;  // A pipe has none, and is limited as it is read.
  if (const auto size = fs::file_size(path, hasNoSize); !hasNoSize) {
    if (size > maxBytes) return std::nullopt;
    bytes.reserve(size);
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

// Mapping the file would be quicker still, but then its bytes could change after they were checked.
FileImage readImage(const fs::path& path, std::size_t maxBytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  std::error_code hasNoSize;
  const std::size_t size = fs::file_size(path, hasNoSize);
  if (hasNoSize || size < kHugePage || size > maxBytes) {
    const auto text = std::make_shared<const std::string>(readFile(path, maxBytes).value_or(""));
    return {*text, text};
  }

  // Most of the time would go on getting fresh memory, page by page.
  const std::size_t room = (size + kHugePage - 1) / kHugePage * kHugePage;
  const std::shared_ptr<char> memory(static_cast<char*>(std::aligned_alloc(kHugePage, room)),
                                     std::free);
  if (!memory) throw std::bad_alloc();
  madvise(memory.get(), room, MADV_HUGEPAGE);
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path, errno);
  const std::size_t count = std::fread(memory.get(), 1, size, file.get());
  if (std::ferror(file.get()) != 0) fail("read", path, errno);
  return {{memory.get(), count}, memory};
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
