#include "runtime/support/Interrupt.h"

#include <atomic>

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

Interrupt::~Interrupt() {
  sigaction(SIGINT, &previous_, nullptr);
  wasPressed = false;
}

bool Interrupt::isRequested() { return wasPressed.load(std::memory_order_relaxed); }

}  // namespace ff
