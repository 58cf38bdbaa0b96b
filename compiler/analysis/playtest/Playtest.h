#pragma once

#include <functional>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/analysis/playtest/Tally.h"

namespace ff::playtest {

/// Is told now and then, on the caller's thread, how many runs are done. False stops the playtest.
using Watcher = std::function<bool(Count runs)>;

/// Plays the book at random. Unless it is stopped, the tally does not depend on the threads.
Tally play(const Book& book, const Options& options, const Watcher& watcher);

/// A run that ends in a run-time error, as `ffvm` would play it.
struct Replay {
  std::uint64_t seed = 0;
  /// As a reader would type them.
  std::vector<std::string> answers;
  Line line;
  /// A value of type `section`.
  Word section = 0;
  std::string message;
};

Replay replay(const Book& book, const Options& options, Fault::Example example);

}  // namespace ff::playtest
