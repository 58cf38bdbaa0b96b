#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

using Level = std::vector<std::uint32_t>;

/// The set-up and the sections that games reach, by the longest way to each that has no loop. So
/// games that start together reach a level together, whichever way they go, and can then make their
/// calls together. A jump to a computed section does not count, since it seems to lead everywhere.
std::vector<Level> levelsOf(const Program& program);

}  // namespace ff::playtest
