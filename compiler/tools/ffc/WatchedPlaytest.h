#pragma once

#include "compiler/analysis/playtest/Playtest.h"

namespace ff {

/// Shows its progress on a terminal. After Ctrl-C, it gives the games played so far.
playtest::Tally playWatched(const Book& book, const playtest::Options& options);

}  // namespace ff
