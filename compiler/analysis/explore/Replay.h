#pragma once

#include "compiler/analysis/explore/Path.h"
#include "vm/Machine.h"

namespace ff::analysis {

/// A path as a reader would meet it in the book itself.
struct Playthrough {
  struct Visit {
    /// From 1, or 0 for the set-up.
    Word section = 0;
    /// The labels of the choices that are taken, and the numbers that are given.
    std::vector<std::string> picks;
  };

  std::vector<Visit> visits;
  /// What makes `ffvm` play it: the faces for `--dice`, and the lines to type.
  std::vector<Word> faces;
  std::vector<std::string> answers;
  /// It has stopped at its end, or at the first menu after the last turn.
  Machine game;
};

/// Plays the turns on the book's own code. It stops early after `maxSections` sections.
Playthrough replay(const Book& book, const Opening& opening, std::span<const Turn> turns,
                   std::size_t maxSections);

}  // namespace ff::analysis
