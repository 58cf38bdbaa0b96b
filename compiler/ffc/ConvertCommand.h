#pragma once

#include <optional>
#include <string>

#include "runtime/support/Console.h"

namespace ff {

struct ConvertCommand {
  std::string source;
  /// Standard output, if there is none.
  std::optional<std::string> output;

  ExitCode run() const;
};

}  // namespace ff
