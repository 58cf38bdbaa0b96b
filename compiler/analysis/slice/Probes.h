#pragma once

#include <functional>
#include <map>

#include "compiler/analysis/slice/AbstractValue.h"

namespace ff::analysis {

/// Records the values that each condition finds in the book's variables, so that a branch which is
/// never taken can be explained.
struct Probes {
  struct Probe {
    /// The statically known range, for the reads that the kernels leave out.
    std::optional<ValueRange> staticRange;
    /// For the other reads, kernels keep the lowest value in this slot and the highest in the next.
    std::optional<Slot> observed;
    /// The range that static analysis allows for those other reads.
    ValueRange possible = kNoValues;
    /// An observed value at or above the cap stands for any higher one that is possible.
    Word cap = ValueRange().high;
  };

  /// Takes the place of the variable in a probe that records only whether a condition was
  /// evaluated.
  static constexpr Slot kNoVariable = std::numeric_limits<Slot>::max();

  /// The source offset of the statement or condition that an instruction belongs to. Nothing for
  /// library code.
  std::function<std::optional<std::uint32_t>(Address)> sourceOffsetOf;
  std::function<bool(Slot)> isNamed;
  /// By source offset and variable.
  std::map<std::pair<std::uint32_t, Slot>, Probe> all;
};

}  // namespace ff::analysis
