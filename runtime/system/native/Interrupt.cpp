#include "runtime/system/Interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "runtime/system/Console.h"

namespace ff {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a signal is the whole process's.
std::atomic<bool> wasPressed = false;
struct sigaction actionBefore;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

Interrupt::Interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { wasPressed = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, &actionBefore);
}

Interrupt::~Interrupt() { sigaction(SIGINT, &actionBefore, nullptr); }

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
