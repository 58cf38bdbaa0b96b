#include "compiler/ffc/NewCommand.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/support/Files.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// In starter/book.ff, which is a sound book as it stands.
constexpr std::string_view kTitleToReplace = "Your Title";

/// A file of starter/, by its name without the extension.
std::string starterFile(std::string_view wanted) {
  const std::map<std::string_view, std::string_view> files = {
#define FF_MODULE(name, text) {name, text},
#include "starter/Files.def"
  };
  return std::string(files.at(wanted));
}

std::string titleOf(const fs::path& folder) {
  const fs::path whole = fs::absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

/// As it must be written between the quotes of a text.
std::string escaped(std::string_view words) {
  std::string text;
  for (const char character : words) {
    if (std::string_view(R"(\"{})").find(character) != std::string_view::npos) text += '\\';
    text += character;
  }
  return text;
}

std::string starterBook(std::string_view title) {
  std::string book = starterFile("book");
  return book.replace(book.find(kTitleToReplace), kTitleToReplace.size(), escaped(title));
}

void requireFitTitle(const std::string& title) {
  const bool hasControl = std::ranges::any_of(title, [](unsigned char byte) { return byte < ' '; });
  if (unicode::trim(title).empty() || hasControl || unicode::findInvalidByte(title)) {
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
  replaceFile(root / ".github/workflows/check.yml", starterFile("check"));
  replaceFile(root / ".gitignore", "*.ffb\n");

  print(stdout, fmt::format("Made `{}`. In that folder, edit book.ff, and then:\n"
                            "  ffc check book.ff              finds its mistakes\n"
                            "  ffc book.ff && ffvm book.ffb   plays it\n",
                            unicode::printable(folder)));
  return ExitCode::Done;
}

}  // namespace ff
