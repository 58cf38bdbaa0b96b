#include "runtime/storage/Shelf.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/events/Events.h"
#include "runtime/storage/SaveSlots.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

constexpr int kDeepestFolder = 3;

/// One book's words must not push the others off the screen.
std::string shortened(const flatbuffers::String* whole) {
  constexpr std::size_t kMostBytes = 500;
  std::string text;
  for (std::string_view rest = whole->string_view(); !rest.empty();) {
    if (text.size() >= kMostBytes) return text + "…";
    const std::size_t size = unicode::first(rest).size;
    text += rest.front() == '\n' ? " " : rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return text;
}

std::string progressOf(const Book& book) {
  try {
    const std::vector<SaveSlots::Entry> latest = SaveSlots(book).list(1);
    return latest.empty() ? "" : latest.front().progress;
  } catch (const FileError&) {
    return "";  // With no home there are no saves, but there may still be books.
  }
}

}  // namespace

Shelf::Shelf(const std::vector<std::filesystem::path>& folders) {
  for (const std::filesystem::path& folder : folders) search(folder, 0);
  std::ranges::sort(books, {}, [](const Entry& book) {
    return std::pair(unicode::folded(book.title), book.path);
  });
  std::ranges::sort(problems);
}

void Shelf::search(const std::filesystem::path& folder, int depth) {
  std::error_code error;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
    if (file.path().filename().string().starts_with('.')) continue;
    if (file.is_directory(ignored)) {
      if (depth < kDeepestFolder && !file.is_symlink(ignored)) search(file.path(), depth + 1);
    } else if (extensionOf(file.path()) == ".ffb") {
      add(file.path());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory)
    problems.push_back(fmt::format("cannot read `{}`: {}", folder.string(), error.message()));
}

void Shelf::add(const std::filesystem::path& file) {
  try {
    // Reading a pipe or a device could wait for ever.
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
      throw FileError(fmt::format("`{}` {}", file.string(), explain(LoadError::NotABook)));
    const auto loaded = Book::load(readFile(file, kMaxBookBytes).value_or(""));
    if (const auto* error = std::get_if<LoadError>(&loaded))
      throw FileError(fmt::format("`{}` {}", file.string(), explain(*error)));
    const Book& book = std::get<Book>(loaded);
    if (book.data().script() != nullptr) return;
    const std::string title = shortened(book.data().title());
    books.push_back({file, title.empty() ? file.stem().string() : title,
                     shortened(book.data().author()), shortened(book.data().description()),
                     progressOf(book)});
  } catch (const FileError& error) {
    problems.emplace_back(error.what());
  }
}

std::string shelfEventOf(const Shelf& shelf) {
  EventJson books = EventJson::array();
  for (const Shelf::Entry& book : shelf.books) {
    books.push_back({{"file", book.path.string()},
                     {"title", book.title},
                     {"author", book.author},
                     {"description", book.description},
                     {"progress", book.progress}});
  }
  return oneLineOf({{"event", "shelf"}, {"books", std::move(books)}});
}

}  // namespace ff
