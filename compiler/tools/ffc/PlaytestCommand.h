#pragma once

#include <string>
#include <thread>

#include "compiler/analysis/playtest/Options.h"
#include "compiler/tools/ffc/SearchLimits.h"
#include "runtime/input/OpeningFlags.h"
#include "runtime/system/Console.h"

namespace ff {

struct PlaytestCommand {
  std::string source;
  playtest::Options options{.threads = std::thread::hardware_concurrency()};
  /// If not, `options.runs` is only the default for a random reader.
  bool hasRuns = false;
  OpeningFlags opening;
  /// "best" or "random".
  std::string policy = "random";
  SearchLimits limits{operations::kSolveLimits};
  bool isDraft = false;
  bool asJson = false;

  ExitCode run() const;
};

}  // namespace ff
