#pragma once

#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis {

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

Traps findTraps(Exploration& exploration);

}  // namespace ff::analysis
