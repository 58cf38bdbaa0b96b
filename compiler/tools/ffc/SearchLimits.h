#pragma once

#include "compiler/tools/operations/Limits.h"

namespace ff {

/// `--max-states`, `--max-memory`, `--max-time` and `--threads`.
struct SearchLimits {
  explicit SearchLimits(const operations::Limits& defaults);

  /// Throws std::invalid_argument for a bad size or time.
  operations::Limits parse() const;

  std::uint64_t maxStates;
  /// In MiB, unless it ends in a unit.
  std::string maxMemory;
  /// In seconds.
  std::optional<std::string> maxTime;
  /// It holds unless the command line gives a limit of any kind.
  std::optional<std::chrono::duration<double>> defaultTime;
  unsigned threads = 0;
};

}  // namespace ff
