#include <fstream>

#include "compiler/driver/FileTree.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

class DiskTree : public FileTree {
 public:
  fs::file_type typeOf(const Path& path) const override {
    std::error_code ignored;
    return fs::status(path, ignored).type();
  }

  bool isLink(const Path& path) const override {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
  }

  std::vector<Entry> entriesOf(const Path& folder) const override {
    std::vector<Entry> entries;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored))
      entries.push_back({entry.path().filename().string(), entry.is_regular_file(ignored)});
    return entries;
  }

  std::optional<Path> realPathOf(const Path& path) const override {
    std::error_code error;
    Path real = fs::weakly_canonical(path, error);
    return error ? std::nullopt : std::optional(std::move(real));
  }

  std::uintmax_t sizeOf(const Path& file) const override {
    std::error_code ignored;
    return fs::file_size(file, ignored);
  }

  std::string headOf(const Path& file, std::size_t count) const override {
    std::string head(count, '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head;
  }
};

}  // namespace

const FileTree& diskTree() {
  static const DiskTree kTree;
  return kTree;
}

}  // namespace ff
