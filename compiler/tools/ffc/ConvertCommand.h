#pragma once

#include <string>

#include "runtime/system/Console.h"

namespace ff {

struct ConvertCommand {
  std::string source;
  std::string output = "-";
  bool isForced = false;

  ExitCode run() const;
};

}  // namespace ff
