#pragma once

#include <string>

#include "runtime/system/Console.h"

namespace ff {

struct DumpCommand {
  std::string source;
  /// Or else the bytecode.
  bool showsAst = false;
  bool isDraft = false;

  ExitCode run() const;
};

}  // namespace ff
