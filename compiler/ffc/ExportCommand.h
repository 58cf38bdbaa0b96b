#pragma once

#include <optional>
#include <string>

#include "runtime/support/Console.h"

namespace ff {

struct ExportCommand {
  std::string source;
  /// Also the extension of the file.
  std::string format;
  /// Beside the source, if there is none.
  std::optional<std::string> output;
  std::string language = "en";
  bool isDraft = false;

  ExitCode run() const;
};

}  // namespace ff
