#pragma once

#include "vm/Machine.h"

namespace ff::save {

[[gnu::noinline]] inline void failIfEndless(Machine& game) {
  Machine probe = game;
  if (probe.runTextFree() == Signal::Failed && probe.state().stepsLeft < 0) game = std::move(probe);
}

/// Runs a game to its next signal, and counts in `signals` those since its last answer. An endless
/// loop would narrate for minutes before it met the step limit, so it is made to fail early.
inline Signal runWithLoopGuard(Machine& game, std::size_t& signals) {
  // More narration than any reader would sit through between two questions.
  constexpr std::size_t kSuspectSignals = 1'000;
  if (signals++ == kSuspectSignals) failIfEndless(game);
  return game.run();
}

}  // namespace ff::save
