#pragma once

#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis::deep {

/// States that play can reach and can never leave, whatever the dice and the reader do.
struct Trap {
  /// The state of the trap that was found first.
  StateId entrance;
  /// In ascending order.
  std::vector<Word> sections;
};

struct Traps {
  /// One for each set of sections.
  std::vector<Trap> found;
  /// False if there was too little memory to search everywhere.
  bool isComplete = true;
};

/// How much memory the cycles that are looked into may take, one at a time. The sum of it is a
/// measure of the time.
struct TrapLimits {
  std::size_t bytesOfEach = 0;
  std::size_t bytesOfAll = SIZE_MAX;
};

Traps findTraps(StateSpace& space, TrapLimits limits, BudgetWatch& watch);

}  // namespace ff::analysis::deep
