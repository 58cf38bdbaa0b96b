#pragma once

#include "compiler/analysis/solve/strategy/SeenValues.h"

namespace ff::analysis {

/// What one relaxation knows of a book.
struct Abstraction {
  /// It lists every cell that outlasts a section.
  Precision precision;
  std::set<KernelId> coarseKernels;

  bool keeps(Slot cell) const {
    const auto window = precision.find(cell);
    return window != precision.end() && !window->second.isEmpty();
  }
};

/// Keeps these cells, and follows these dice loops in full. Of the other dice loops it follows the
/// simple ones that touch a cell that is kept.
Abstraction abstractionOf(const Book& book, const Reduction& reduction, const std::set<Slot>& cells,
                          const std::set<KernelId>& loops, const SeenValues& seen);

}  // namespace ff::analysis
