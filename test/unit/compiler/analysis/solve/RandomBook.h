#pragma once

#include <cstdint>
#include <string>

namespace ff::test {

enum class BookKind : std::uint8_t {
  /// Sections 1 to 4, which use the whole language.
  Mixed,
  /// Sections 1 to 6: a hub with errands, a shop and a pack.
  Town,
};

/// The source of a small book that aims at the solver's reductions. Each choice's label starts with
/// the number of its line. Every such book compiles.
std::string randomBook(std::uint32_t seed, BookKind kind = BookKind::Mixed);

/// The same book with a finite tree of games, which end in a loss once they have entered sections,
/// loops' bodies and actions more than `rounds` times. No die explodes, and no text is asked for.
std::string boundedRandomBook(std::uint32_t seed, int rounds, BookKind kind = BookKind::Mixed);

}  // namespace ff::test
