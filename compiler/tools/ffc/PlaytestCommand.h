#pragma once

#include <string>
#include <thread>

#include "compiler/analysis/playtest/Options.h"
#include "runtime/input/OpeningFlags.h"
#include "runtime/system/Console.h"

namespace ff {

struct PlaytestCommand {
  std::string source;
  playtest::Options options{.threads = std::thread::hardware_concurrency()};
  OpeningFlags opening;
  bool isDraft = false;
  bool asJson = false;

  ExitCode run() const;
};

}  // namespace ff
