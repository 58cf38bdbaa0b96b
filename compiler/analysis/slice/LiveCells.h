#pragma once

#include <limits>

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::analysis {

/// A cell's value matters only up to its *cap*: all values from there up play alike. That is what
/// keeps a count of visits, or of lamps picked up, from making new states for ever.
inline constexpr Word kUncapped = std::numeric_limits<Word>::max();
/// The cap of a cell that is not live.
inline constexpr Word kDead = -1;

/// A liveness set: the cells on which the rest of a game depends, each with its cap.
class LiveCells {
 public:
  struct LiveCell {
    Slot cell = 0;
    Word cap = kUncapped;

    bool operator==(const LiveCell&) const = default;
  };

  /// Sorted by cell.
  const std::vector<LiveCell>& all() const { return cells_; }
  Word capOf(Slot cell) const;

  void markLive(Slot cell, Word cap);
  void kill(Slot cell);
  void merge(const LiveCells& other);

  bool operator==(const LiveCells&) const = default;

 private:
  std::vector<LiveCell> cells_;
};

}  // namespace ff::analysis
