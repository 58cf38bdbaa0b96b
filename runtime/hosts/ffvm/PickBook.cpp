#include "runtime/hosts/ffvm/PickBook.h"

#include <fmt/format.h>

#include "runtime/storage/DataFolders.h"
#include "runtime/storage/Shelf.h"
#include "runtime/support/TypedNumber.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Console.h"

namespace ff {

std::optional<std::filesystem::path> pickBook(const std::filesystem::path& folder, View& view) {
  std::vector folders = {folder.empty() ? userDataFolder() : folder};
  if (folder.empty()) std::ranges::copy(systemDataFolders(), std::back_inserter(folders));
  const Shelf shelf(folders);
  view.showShelf(shelf);
  static_cast<void>(std::fflush(stdout));
  for (const std::string& problem : shelf.problems)
    print(stderr, fmt::format("ffvm: {}\n", unicode::printable(problem)));
  if (shelf.books.empty()) {
    view.advise(fmt::format(
        "There are no books in `{}`. Put .ffb files there, or name one: `ffvm BOOK.ffb`.",
        folders.front().string()));
    return std::nullopt;
  }

  while (true) {
    view.advise("Type a book's number to play it, or quit.");
    const std::string word = unicode::folded(view.readReply().value_or("quit"));
    if (word == "quit") return std::nullopt;
    const std::size_t number = parseTypedNumber<std::size_t>(word).value_or(0);
    if (number >= 1 && number <= shelf.books.size()) return shelf.books[number - 1].path;
  }
}

}  // namespace ff
