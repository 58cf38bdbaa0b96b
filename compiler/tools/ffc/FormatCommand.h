#pragma once

#include <string>
#include <vector>

#include "runtime/system/Console.h"

namespace ff {

struct FormatCommand {
  std::vector<std::string> files;
  /// Name the files that would change, and write none.
  bool onlyChecks = false;

  ExitCode run() const;
};

}  // namespace ff
