#include "test/fuzz/BookFiles.h"

namespace ff::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFileMark = "\n#--- ";

/// Removes the text up to a mark, and the mark, and gives that text.
std::string_view takeUntil(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), taken.size() + mark.size()));
  return taken;
}

}  // namespace

MemoryFiles filesOf(const std::string& mainName, std::string_view input) {
  MemoryFiles files;
  files.write(mainName, std::string(takeUntil(input, kFileMark)));
  while (!input.empty()) {
    std::string_view file = takeUntil(input, kFileMark);
    const fs::path name = fs::path(takeUntil(file, "\n")).filename();
    if (name != ".." && files.typeOf(name) == fs::file_type::not_found)
      files.write(name, std::string(file));
  }
  return files;
}

}  // namespace ff::fuzz
