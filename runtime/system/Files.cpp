#include "runtime/system/Files.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "runtime/support/Unicode.h"
#include "runtime/system/Destination.h"
#include "runtime/system/StagedFile.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void failToRead(const fs::path& path, int error) {
  const std::string reason =
      error == EISDIR ? "it is a folder, not a file" : std::generic_category().message(error);
  throw FileError(fmt::format("cannot read `{}`: {}", path.string(), reason));
}

}  // namespace

std::optional<std::string> readFile(const fs::path& path, std::size_t maxBytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) failToRead(path, errno);

  std::string bytes;
  std::error_code hasNoSize;  // A pipe has none, and is limited as it is read.
  if (const auto size = fs::file_size(path, hasNoSize); !hasNoSize) {
    if (size > maxBytes) return std::nullopt;
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) failToRead(path, errno);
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
  if (!file) failToRead(path, errno);
  const std::size_t count = std::fread(memory.get(), 1, size, file.get());
  if (std::ferror(file.get()) != 0) failToRead(path, errno);
  return {{memory.get(), count}, memory};
}

void replaceFile(const fs::path& path, std::string_view bytes) {
  isStream(path) ? writeToStream(path, bytes) : StagedFile(path, bytes).commit();
}

std::string extensionOf(const fs::path& path) { return unicode::folded(path.extension().string()); }

}  // namespace ff
