#pragma once

#include <limits>

#include "compiler/analysis/reduce/Bytecode.h"

namespace ff::analysis {

/// A cell's value matters only up to its *cap*: all values from there up play alike. That is what
/// keeps a count of visits, or of lamps picked up, from making new states for ever.
inline constexpr Word kUncapped = std::numeric_limits<Word>::max();
/// The cap of a cell that does not matter at all.
inline constexpr Word kUnneeded = -1;

/// The cells on which the rest of a game depends.
class Needs {
 public:
  struct Need {
    Slot cell = 0;
    Word cap = kUncapped;

    bool operator==(const Need&) const = default;
  };

  /// In order of cell.
  const std::vector<Need>& all() const { return needs_; }
  Word capOf(Slot cell) const;

  void require(Slot cell, Word cap);
  void release(Slot cell);
  void absorb(const Needs& other);

  bool operator==(const Needs&) const = default;

 private:
  std::vector<Need> needs_;
};

}  // namespace ff::analysis
