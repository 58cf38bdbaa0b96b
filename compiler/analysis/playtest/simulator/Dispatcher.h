#pragma once

#include "compiler/analysis/playtest/optimiser/Operations.h"
#include "compiler/analysis/playtest/simulator/Game.h"

namespace ff::playtest {

struct SimulatorState;
struct Step;

/// Performs one instruction in each of these games. It returns how many of them go on, which it has
/// moved to the front. One for a block's exit also puts them in their next queues. A guard's
/// instead copies those that pass it to `SimulatorState::selection`, and returns how many they are.
using Routine = std::size_t (*)(SimulatorState& sim, const Step& step, std::span<Game> games);

/// An instruction of translated code.
struct Step {
  Routine routine = nullptr;
  /// A slot is given by its position in a game's row, or in the image if it is shared.
  std::array<std::uint32_t, kMaxOperands> operands{};
  /// A pointer is a slot's number in the book's own code. This takes it to its position in a row.
  Word pointerOffset = 0;
  /// For a guard: the number of steps that it guards.
  std::uint32_t guarded = 0;
};

/// A bit for each operand that all games share, and one for the pointee.
using Sharing = unsigned;
inline constexpr Sharing kSharesPointee = 1U << kMaxOperands;

Routine routineFor(Operation operation, Sharing sharing);

}  // namespace ff::playtest
