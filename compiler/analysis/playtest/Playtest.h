#pragma once

#include <functional>
#include <future>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/Tally.h"

namespace ff::playtest {

/// Called periodically, on the caller's thread, with the number of runs done. Returning false stops
/// the playtest.
using ProgressCallback = std::function<bool(Count runs)>;

/// Begins the work on a new thread, as std::async does.
using ThreadStarter = std::function<std::future<void>(std::function<void()> work)>;

/// Plays the book at random. Unless it is stopped, the tally does not depend on the threads.
/// Without `startThread` the caller's thread plays every game, and can stop only between two.
Tally play(const Book& book, const Options& options, const ProgressCallback& onProgress,
           const ThreadStarter& startThread = {});

/// A run that ends in a run-time error, as `ffvm` would play it.
struct FailingRun {
  std::uint64_t seed = 0;
  /// As a reader would type them.
  std::vector<std::string> answers;
  FileLine line;
  /// A value of type `section`.
  Word section = 0;
  std::string message;
};

FailingRun replay(const Book& book, const Options& options, Fault::Example example);

}  // namespace ff::playtest
