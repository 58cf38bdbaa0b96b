#include "vm/DeltaEncoding.h"

#include <vector>

#include "vm/Container.h"

namespace ff {
namespace {

struct Rows {
  std::span<std::uint32_t> words;
  std::size_t width = 0;
};

template <typename Row>
Rows rowsOf(const flatbuffers::Vector<const Row*>& table, std::span<char> book) {
  constexpr std::size_t kWidth = sizeof(Row) / sizeof(std::uint32_t);
  char* start = book.data() + (reinterpret_cast<const char*>(table.Data()) - book.data());
  return {{reinterpret_cast<std::uint32_t*>(start), table.size() * kWidth}, kWidth};
}

std::vector<Rows> risingTablesOf(std::span<char> book) {
  if (!isWellFormed({book.data(), book.size()})) return {};
  const format::Book& data = *format::GetBook(book.data());
  return {rowsOf(*data.sections(), book), rowsOf(*data.lines(), book)};
}

}  // namespace

void deltaEncode(std::span<char> book) {
  for (const auto [words, width] : risingTablesOf(book)) {
    for (std::size_t end = words.size(); end > width; --end)
      words[end - 1] -= words[end - 1 - width];
  }
}

void deltaDecode(std::span<char> book) {
  for (const auto [words, width] : risingTablesOf(book)) {
    for (std::size_t at = width; at < words.size(); ++at) words[at] += words[at - width];
  }
}

}  // namespace ff
