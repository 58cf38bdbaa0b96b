#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/system/Console.h"

namespace ff {

struct DiceCommand {
  std::string expression;
  /// Each is `name=N`.
  std::vector<std::string> settings;
  bool asJson = false;
  /// Or else the odds are worked out.
  bool rolls = false;
  std::optional<std::uint64_t> seed;

  ExitCode run() const;
};

}  // namespace ff
