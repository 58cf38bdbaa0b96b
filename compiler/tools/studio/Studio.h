#pragma once

#include <cstdint>
#include <string>

#include "runtime/system/Console.h"

namespace ff::studio {

struct StudioCommand {
  /// A folder, or a `.ff` or `.fight` file that stands for its own.
  std::string place = ".";
  /// 0 for any free one.
  std::uint16_t port = 0;
  bool leavesBrowserAlone = false;
  /// The studio runs itself with this set, for each job of the page's.
  bool isJob = false;

  /// Serves until the program is ended.
  ExitCode run() const;
};

}  // namespace ff::studio
