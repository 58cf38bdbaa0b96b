#pragma once

#include <set>

#include "compiler/analysis/solve/strategy/PlayGraph.h"

namespace ff::analysis {

/// The values that games have had in each cell.
class SeenValues {
 public:
  void add(PlayGraph& graph, Position at);

  /// About how many there have been. It is at least 1.
  std::size_t countFor(Slot cell) const;
  /// A range with room for more than has been seen.
  ValueRange windowOf(Slot cell) const;
  /// A few values to try in place of `value`.
  std::set<Word> alternativesTo(Slot cell, Word value) const;

 private:
  struct Values {
    ValueRange range = kNoValues;
    /// The first few.
    absl::InlinedVector<Word, 4> distinct;
  };

  absl::flat_hash_map<Slot, Values> cells_;
};

}  // namespace ff::analysis
