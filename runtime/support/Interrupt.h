#pragma once

#include <csignal>

namespace ff {

/// While one exists, the first Ctrl-C only asks the work to stop. A second ends the program.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  /// Cheap, and safe on any thread.
  static bool isRequested();

 private:
  struct sigaction previous_{};
};

}  // namespace ff
