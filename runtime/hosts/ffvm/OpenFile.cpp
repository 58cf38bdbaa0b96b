#include "runtime/hosts/ffvm/OpenFile.h"

#include <fmt/core.h>

#include "runtime/system/Files.h"

namespace ff {
namespace {

Book openCompiled(const std::filesystem::path& path) {
  const FileImage file = readImage(path, kMaxBookBytes);
  auto loaded = Book::load(file.bytes, file.owner);
  if (auto* book = std::get_if<Book>(&loaded)) return std::move(*book);

  if (extensionOf(path) == ".fight") {
    throw FileError(fmt::format(
        "`{0}` is not compiled; compile it with `ffc {0}`, and give the .ffb file to `ffvm arena`",
        path.string()));
  }
  std::string message = fmt::format("`{}` {}", path.string(), explain(std::get<LoadError>(loaded)));
  if (extensionOf(path) == ".ff" || extensionOf(path) == ".json") {
    message += fmt::format("; compile it with `ffc {}`, and play the .ffb file", path.string());
  }
  throw FileError(message);
}

}  // namespace

Book openBook(const std::filesystem::path& path) {
  Book book = openCompiled(path);
  if (book.data().script() == nullptr) return book;
  throw FileError(fmt::format("`{0}` is a FightScript, not a book; fight it with `ffvm arena {0}`",
                              path.string()));
}

Entrant openScript(const std::filesystem::path& path) {
  Book book = openCompiled(path);
  if (book.data().script() == nullptr) {
    throw FileError(
        fmt::format("`{0}` is a book, not a FightScript; play it with `ffvm {0}`", path.string()));
  }
  std::optional<Entrant> entrant = Entrant::of(path.stem().string(), std::move(book));
  if (entrant) return std::move(*entrant);
  throw FileError(fmt::format("`{}` {}", path.string(), explain(LoadError::Unsafe)));
}

}  // namespace ff
