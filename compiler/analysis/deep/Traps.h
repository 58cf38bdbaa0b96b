#pragma once

#include "compiler/analysis/explore/Survey.h"

namespace ff::analysis {

/// States that play can reach and can never leave, whatever the dice and the reader do.
struct Trap {
  /// The one of them that was found first.
  Point entrance;
  /// In order.
  std::vector<Word> sections;
};

struct Traps {
  /// One for each set of sections.
  std::vector<Trap> found;
  /// False if there was too little memory to search everywhere.
  bool isWhole = true;
};

Traps findTraps(Survey& survey);

}  // namespace ff::analysis
