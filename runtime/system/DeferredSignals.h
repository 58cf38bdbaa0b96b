#pragma once

namespace ff {

/// While any thread has one, a signal that would end the program, such as Ctrl-C, waits until the
/// last is gone. It is for short work that must be finished or undone.
class DeferredSignals {
 public:
  DeferredSignals();
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
};

}  // namespace ff
