#include "runtime/system/Console.h"
#include "runtime/system/DeferredSignals.h"
#include "runtime/system/Interrupt.h"
#include "runtime/system/node/Launcher.h"

namespace ff {

Interrupt::Interrupt() { launcher().call<void>("catchInterrupt", true); }

Interrupt::~Interrupt() { launcher().call<void>("catchInterrupt", false); }

bool Interrupt::isRequested() {
  static const emscripten::val kWasInterrupted = launcher()["wasInterrupted"];
  return kWasInterrupted().isTrue();
}

void Interrupt::endIfRequested(std::string_view message) {
  if (!isRequested()) return;
  static_cast<void>(std::fflush(stdout));
  print(stderr, message);
  launcher().call<void>("endAsInterrupted");
}

DeferredSignals::DeferredSignals() { launcher().call<void>("deferSignals", true); }

DeferredSignals::~DeferredSignals() { launcher().call<void>("deferSignals", false); }

}  // namespace ff
