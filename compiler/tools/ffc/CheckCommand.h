#pragma once

#include <string>
#include <vector>

#include "compiler/tools/ffc/SearchLimits.h"
#include "runtime/system/Console.h"

namespace ff {

struct CheckCommand {
  std::vector<std::string> sources;
  /// "text", "json", "sarif" or "github".
  std::string format = "text";
  bool isStrict = false;
  bool isDraft = false;
  bool isDeep = false;
  SearchLimits limits{operations::kDeepCheckLimits};

  ExitCode run() const;
};

}  // namespace ff
