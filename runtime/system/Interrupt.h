#pragma once

#include <string_view>

namespace ff {

/// While one exists, the first Ctrl-C only asks the work to stop. A second ends the program.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  /// Cheap, and safe on any thread. It stays true after the object is gone.
  static bool isRequested();
  /// After a Ctrl-C, prints the message and ends the program as that would have, so that work which
  /// was cut short cannot pass for a success.
  static void endIfRequested(std::string_view message);
};

}  // namespace ff
