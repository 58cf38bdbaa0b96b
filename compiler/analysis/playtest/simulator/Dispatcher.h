#pragma once

#include "compiler/analysis/playtest/simulator/SimulatorState.h"

namespace ff::playtest {

enum class StopReason : std::uint8_t {
  /// The instruction at `state.next` needs more steps than `state.stepsLeft`.
  Paused,
  Finished,
  /// At a question, with no more answers allowed.
  Unfinished,
  GaveUp,
};

/// Runs translated code from `state.next`, for at most `state.stepsLeft` steps. Those must be few:
/// in a build without optimisation, each takes room on the stack.
StopReason runRoutines(SimulatorState& sim);

}  // namespace ff::playtest
