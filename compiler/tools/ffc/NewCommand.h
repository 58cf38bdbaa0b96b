#pragma once

#include <string>

#include "runtime/system/Console.h"

namespace ff {

struct NewCommand {
  /// The folder to make. Its own name is the book's title.
  std::string folder;

  ExitCode run() const;
};

}  // namespace ff
