#pragma once

#include "compiler/analysis/playtest/Findings.h"
#include "compiler/analysis/solve/ChanceBounds.h"
#include "compiler/tools/operations/Check.h"
#include "runtime/input/OpeningFlags.h"

namespace ff::operations {

/// A game of the best strategy takes far longer than a random one.
inline constexpr playtest::Count kRunsOfBestPlay = 10'000;

struct PlaytestRequest {
  /// The `opening` below takes the place of the one in here.
  playtest::Options options;
  OpeningFlags opening;
  analysis::Policy policy = analysis::Policy::Random;
  /// For the search for the best strategy.
  Limits limits = kSolveLimits;
};

struct PlaytestResult {
  /// The findings point into it, and into the compilation.
  Book bytecode;
  playtest::Findings findings;
};

/// If it is cancelled, it gives the findings of the games played so far. It calls `beforePlaying`
/// when it needs no more of the compilation than `dropCode` leaves.
PlaytestResult runPlaytest(
    const Compilation& book, const PlaytestRequest& request, const Host& host,
    const std::function<void()>& beforePlaying = [] {});

/// Only the counts, for an operation that makes its own use of them.
playtest::Tally playGames(const Book& bytecode, const playtest::Options& options, const Host& host);

}  // namespace ff::operations
