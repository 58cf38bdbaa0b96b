#pragma once

#include "compiler/analysis/statespace/StatePath.h"
#include "vm/Machine.h"

namespace ff::analysis {

/// A path of states, replayed on the book's own code to get its wording and its dice.
struct Trace {
  struct SectionVisit {
    /// From 1, or 0 for the set-up.
    Word section = 0;
    /// The labels of the choices that are taken, and the numbers that are given.
    std::vector<std::string> picks;
  };

  std::vector<SectionVisit> visits;
  /// With these `ffvm` plays the same game: the faces for `--dice`, and the lines to type.
  std::vector<Word> faces;
  std::vector<std::string> answers;
  /// Stopped at its end, or at the first menu after the last input.
  Machine game;
};

/// Plays the inputs on the book's own code. It stops early after `maxSections` sections.
Trace replay(const Book& book, const Opening& opening, std::span<const ReplayInput> inputs,
             std::size_t maxSections);
/// The same for a game that has begun. Its sections so far count too.
Trace replay(Trace start, std::span<const ReplayInput> inputs, std::size_t maxSections);

}  // namespace ff::analysis
