#include "compiler/ffc/NewCommand.h"

#include <fmt/format.h>

#include "compiler/starter/Starter.h"
#include "runtime/support/Files.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

std::string titleOf(const fs::path& folder) {
  const fs::path whole = fs::absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

void requireFitTitle(const std::string& title) {
  if (!isFitTitle(title)) {
    throw std::invalid_argument(
        "the name must be one line of UTF-8 text; write it like `ffc new \"The Salt Stair\"`");
  }
}

void requireRoom(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(folder, ignored))) return;
  if (fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)) return;
  throw FileError(fmt::format(
      "`{}` already exists, and is not an empty folder; choose another name", folder.string()));
}

void makeFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw FileError(fmt::format("cannot make `{}`: {}", folder.string(), error.message()));
}

}  // namespace

ExitCode NewCommand::run() const {
  const std::string title = folder.empty() ? "" : titleOf(folder);
  requireFitTitle(title);
  // In its plain form, `missing/../taken` cannot pass for a folder that does not exist.
  const fs::path root = fs::path(folder).lexically_normal();
  requireRoom(root);

  makeFolder(root);
  makeFolder(root / ".github/workflows");
  replaceFile(root / "book.ff", starterBook(title));
  replaceFile(root / ".github/workflows/check.yml", starterWorkflow());
  replaceFile(root / ".gitignore", "*.ffb\n");

  print(stdout, fmt::format("Made `{}`. In that folder, edit book.ff, and then:\n"
                            "  ffc check book.ff              finds its mistakes\n"
                            "  ffc book.ff && ffvm book.ffb   plays it\n",
                            unicode::printable(folder)));
  return ExitCode::Done;
}

}  // namespace ff
