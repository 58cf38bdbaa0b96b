#pragma once

#include <functional>
#include <map>

#include "compiler/analysis/reduce/Known.h"

namespace ff::analysis {

/// Records the values that each condition finds in the book's variables, so that a way which is
/// never taken can be explained.
struct Probes {
  struct Probe {
    /// Of the reads that the kernels leave out.
    std::optional<Range> foreseen;
    /// For the other reads, kernels keep the lowest value in this slot and the highest in the next.
    std::optional<Slot> seen;
    /// What those reads could find, by the code alone.
    Range possible{Range().high, Range().low};
    /// A value seen from here up stands for any higher one that is possible.
    Word cap = Range().high;
  };

  /// Stands for a variable in the probe that tells only whether a condition was worked out.
  static constexpr Slot kNoVariable = std::numeric_limits<Slot>::max();

  /// The author's statement or condition that an instruction belongs to; nothing in a library.
  std::function<std::optional<std::uint32_t>(Address)> placeOf;
  std::function<bool(Slot)> isNamed;
  /// By place and variable.
  std::map<std::pair<std::uint32_t, Slot>, Probe> all;
};

}  // namespace ff::analysis
