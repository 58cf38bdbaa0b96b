#pragma once

#include <optional>
#include <string>

#include "runtime/game/OpeningFlags.h"
#include "runtime/support/Console.h"
#include "vm/Machine.h"

namespace ff {

struct PlayCommand {
  std::string book;
  GameOptions game;
  OpeningFlags opening;
  std::optional<std::string> historyFile;
  bool asJson = false;

  ExitCode run() const;
};

}  // namespace ff
