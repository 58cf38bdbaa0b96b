#pragma once

#include <string>
#include <vector>

#include "runtime/support/Console.h"

namespace ff {

struct CheckCommand {
  std::vector<std::string> sources;
  /// "text", "json", "sarif" or "github".
  std::string format = "text";
  bool isStrict = false;
  bool isDraft = false;

  ExitCode run() const;
};

}  // namespace ff
