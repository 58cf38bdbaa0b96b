#include "test/fuzz/BookFiles.h"

#include <cstdlib>
#include <fstream>

#include "runtime/system/Files.h"
#include "test/fuzz/Checks.h"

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

fs::path makeTemporaryFolder() {
  std::string name = fs::temp_directory_path() / "ff-fuzz-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "a temporary folder can be made");
  return name;
}

}  // namespace

BookFiles::BookFiles(const std::string& mainName, std::string_view input)
    : folder_(makeTemporaryFolder()), mainFile_(folder_ / mainName) {
  contents_.emplace(mainFile_, takeUntil(input, kFileMark));
  while (!input.empty()) {
    std::string_view file = takeUntil(input, kFileMark);
    // Only the last part of a path is kept, so that no file is made outside the folder.
    const fs::path name = fs::path(takeUntil(file, "\n")).filename();
    contents_.emplace(folder_ / name, file);
  }
  for (const auto& [path, text] : contents_) std::ofstream(path).close();
}

BookFiles::~BookFiles() { fs::remove_all(folder_); }

FileReader BookFiles::reader() const {
  return [this](const fs::path& path, std::size_t maxBytes) -> std::optional<std::string> {
    const auto found = contents_.find(path);
    if (found == contents_.end()) throw FileError("cannot read a file outside the input");
    if (found->second.size() > maxBytes) return std::nullopt;
    return std::string(found->second);
  };
}

}  // namespace ff::fuzz
