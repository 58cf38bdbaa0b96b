#include "runtime/system/Interrupt.h"

#include <atomic>
#include <cstdlib>

#include "runtime/system/Console.h"

namespace ff {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a handler can reach.
std::atomic<bool> wasPressed = false;

}  // namespace

Interrupt::Interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { wasPressed = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, &previous_);
}

Interrupt::~Interrupt() { sigaction(SIGINT, &previous_, nullptr); }

bool Interrupt::isRequested() { return wasPressed.load(std::memory_order_relaxed); }

void Interrupt::endIfRequested(std::string_view message) {
  if (!isRequested()) return;
  static_cast<void>(std::fflush(stdout));
  print(stderr, message);
  // A shell stops its script only for a program that the signal itself has ended.
  static_cast<void>(std::signal(SIGINT, SIG_DFL));
  static_cast<void>(std::raise(SIGINT));
  std::_Exit(128 + SIGINT);  // The first process of a container is not ended by its own signal.
}

}  // namespace ff
