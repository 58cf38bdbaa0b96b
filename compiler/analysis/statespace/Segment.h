#pragma once

#include "compiler/analysis/slice/Kernel.h"

namespace ff::analysis {

/// What a kernel's code can do from one address up to its next pauses. Offers do not end it.
struct Segment {
  /// The slots that it may read or write, in order.
  std::vector<Slot> touched;
  /// Those whose values at its start can make a difference, in order.
  std::vector<Slot> inputs;
};

/// The kernel must have its `facts`.
Segment segmentAt(const Book& book, const Kernel& kernel, Address start);

}  // namespace ff::analysis
