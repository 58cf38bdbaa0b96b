#pragma once

#include <cstdint>
#include <string>

namespace ff::test {

/// The source of a small book that aims at the solver's reductions. Its sections are 1 to 4, and
/// each choice's label starts with the number of its line. Every such book compiles.
std::string randomBook(std::uint32_t seed);

/// The same book with a finite tree of games, which end in a loss once they have entered sections,
/// loops' bodies and actions more than `rounds` times. No die explodes, and no text is asked for.
std::string boundedRandomBook(std::uint32_t seed, int rounds);

}  // namespace ff::test
