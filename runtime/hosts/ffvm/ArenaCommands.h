#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/system/Console.h"

namespace ff {

struct ArenaCommand {
  std::vector<std::string> scripts;
  std::optional<std::string> stage;
  bool startsPaused = false;
  bool asJson = false;

  ExitCode run() const;
};

struct LeagueCommand {
  std::vector<std::string> scripts;
  unsigned threads = 1;
  bool asJson = false;

  ExitCode run() const;
};

}  // namespace ff
