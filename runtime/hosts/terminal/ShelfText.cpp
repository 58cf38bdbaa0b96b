#include "runtime/hosts/terminal/ShelfText.h"

#include <fmt/format.h>

namespace ff {

void printShelf(TerminalPage& page, const Shelf& shelf) {
  const std::size_t digits = std::to_string(shelf.books.size()).size();
  const StyledText indent(Style::Plain, std::string(digits + 4, ' '));
  for (std::size_t index = 0; index < shelf.books.size(); ++index) {
    const Shelf::Entry& book = shelf.books[index];
    const auto hasSameTitle = [&](std::size_t other) {
      return other < shelf.books.size() && shelf.books[other].title == book.title;
    };
    StyledText heading(Style::Bold, book.title);
    if (!book.author.empty()) heading.add(Style::Plain, ", by " + book.author);
    if (hasSameTitle(index - 1) || hasSameTitle(index + 1))
      heading.add(Style::Dim, fmt::format(" ({})", book.path.string()));
    page.print(heading, {Style::Cyan, fmt::format("  {:>{}}. ", index + 1, digits)});
    if (!book.description.empty()) page.print({Style::Italic, book.description}, indent);
    page.print(book.progress.empty() ? StyledText(Style::Dim, "Not begun")
                                     : StyledText(Style::Green, book.progress),
               indent);
    page.endBlock();
  }
}

}  // namespace ff
