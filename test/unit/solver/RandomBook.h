#pragma once

#include <cstdint>
#include <string>

namespace ff::test {

/// The source of a small book that aims at the solver's reductions. Its sections are 1 to 4, and
/// each choice's label starts with the number of its line. A few such books do not compile.
std::string randomBook(std::uint32_t seed);

}  // namespace ff::test
