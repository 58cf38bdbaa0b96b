#include "runtime/system/DeferredSignals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace ff {
namespace {

constexpr std::array kEndingSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

// A thread's own signal mask would not do, since any other thread could take the signal.
struct Deferral {
  std::mutex mutex;
  int holders = 0;
  std::array<struct sigaction, kEndingSignals.size()> previous{};
  std::array<std::atomic<bool>, NSIG> isPending{};
};
Deferral deferral;

}  // namespace

DeferredSignals::DeferredSignals() {
  const std::scoped_lock lock(deferral.mutex);
  if (deferral.holders++ > 0) return;
  struct sigaction action{};
  action.sa_handler = [](int signal) { deferral.isPending[signal] = true; };
  action.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < kEndingSignals.size(); ++index)
    sigaction(kEndingSignals[index], &action, &deferral.previous[index]);
}

DeferredSignals::~DeferredSignals() {
  const std::scoped_lock lock(deferral.mutex);
  if (--deferral.holders > 0) return;
  for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
    const int signal = kEndingSignals[index];
    sigaction(signal, &deferral.previous[index], nullptr);
    if (deferral.isPending[signal].exchange(false)) kill(getpid(), signal);
  }
}

}  // namespace ff
