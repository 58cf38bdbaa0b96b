#pragma once

#include <string>

#include "runtime/system/Console.h"

namespace ff {

struct DumpCommand {
  std::string source;
  /// With neither of these, it shows the bytecode.
  bool showsAst = false;
  bool showsIr = false;
  bool isDraft = false;

  ExitCode run() const;
};

}  // namespace ff
