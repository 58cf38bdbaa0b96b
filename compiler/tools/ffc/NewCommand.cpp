#include "compiler/tools/ffc/NewCommand.h"

#include <fmt/format.h>

#include <cstdlib>
#include <vector>

#include "compiler/tools/operations/New.h"
#include "compiler/tools/starter/Starter.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Destination.h"
#include "runtime/system/Files.h"
#include "runtime/system/StagedFile.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// The npm package, from which the book's workflow installs `ffc`.
constexpr std::string_view kPackageName = "turnto-" FF_VERSION ".tgz";
/// GitHub takes no larger file.
constexpr std::size_t kMaxPackageMiB = 100;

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

/// Empty if there is none. The npm package's own `ffc` is told by its launcher.
fs::path findPackage() {
  if (const char* named = std::getenv("TURNTO_PACKAGE")) return named;
  std::error_code error;
  const fs::path beside = fs::read_symlink("/proc/self/exe", error).replace_filename(kPackageName);
  return !error && fs::is_regular_file(beside, error) ? beside : fs::path();
}

std::string readPackage(const fs::path& package) {
  std::optional<std::string> bytes = readFile(package, kMaxPackageMiB << 20U);
  if (bytes) return std::move(*bytes);
  throw FileError(fmt::format("`{}` is over {} MiB, which is too large to be Turnto's package",
                              package.string(), kMaxPackageMiB));
}

/// New files and folders, which are removed again unless they are all made.
class NewFiles {
 public:
  ~NewFiles() {
    std::error_code ignored;
    for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
  }

  void makeFolder(const fs::path& folder) {
    std::error_code error;
    if (!folder.has_relative_path() || fs::exists(folder, error)) return;
    makeFolder(folder.parent_path());
    if (fs::create_directory(folder, error)) made_.push_back(folder);
    if (error)
      throw FileError(fmt::format("cannot make `{}`: {}", folder.string(), error.message()));
  }

  void write(const fs::path& file, std::string_view text) {
    makeFolder(file.parent_path());
    if (!StagedFile(file, text).commitIfAbsent()) failToWrite(file, EEXIST);
    made_.push_back(file);
  }

  void keep() { made_.clear(); }

 private:
  DeferredSignals deferred_;
  std::vector<fs::path> made_;
};

void makeStarter(const fs::path& root, const std::string& title, const fs::path& package) {
  NewFiles files;
  for (const auto& [path, text] : operations::newBook({.title = title, .isRepository = true}))
    files.write(root / path, text);
  if (!package.empty()) files.write(root / kPackageName, readPackage(package));
  files.keep();
}

}  // namespace

ExitCode NewCommand::run() const {
  const std::string title = folder.empty() ? "" : titleOf(folder);
  requireFitTitle(title);
  // In its plain form, `missing/../taken` cannot pass for a folder that does not exist.
  const fs::path root = fs::path(folder).lexically_normal();
  requireRoom(root);
  const fs::path package = findPackage();
  makeStarter(root, title, package);

  print(stdout, fmt::format("Made `{}`. In that folder, edit book.ff, and then:\n"
                            "  ffc check book.ff              finds its mistakes\n"
                            "  ffc book.ff && ffvm book.ffb   plays it\n",
                            unicode::printable(folder)));
  if (package.empty()) {
    print(stdout, fmt::format("For GitHub to check the book too, put Turnto's npm package, {}, "
                              "beside book.ff.\n",
                              kPackageName));
  }
  return ExitCode::Done;
}

}  // namespace ff
