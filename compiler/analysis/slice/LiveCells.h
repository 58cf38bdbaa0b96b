#pragma once

#include <limits>

#include "compiler/analysis/slice/Bytecode.h"
#include "compiler/analysis/slice/PersistentArray.h"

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
  };

  /// Sorted by cell.
  std::vector<LiveCell> all() const;
  Word capOf(Slot cell) const { return caps_[cell]; }
  /// If so, they are equal. It takes constant time.
  bool isCopyOf(const LiveCells& other) const { return caps_.isCopyOf(other.caps_); }

  void markLive(Slot cell, Word cap);
  void kill(Slot cell) { caps_.set(cell, kDead); }
  /// False if nothing changes.
  bool merge(const LiveCells& other);

 private:
  PersistentArray<Word, kDead, true> caps_;
};

}  // namespace ff::analysis
