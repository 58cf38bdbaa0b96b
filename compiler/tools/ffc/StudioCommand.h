#pragma once

#include "compiler/tools/studio/StudioOptions.h"

namespace ff {

/// The studio is a program of its own because its HTTP library loads OpenSSL, which would double
/// the time that every other command takes to start.
struct StudioCommand {
  studio::StudioOptions options;

  /// Replaces this process with the `ffc-studio` in ffc's own folder. Throws FileError if it
  /// cannot.
  [[noreturn]] ExitCode run() const;
};

}  // namespace ff
