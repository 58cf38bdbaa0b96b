#pragma once

#include "compiler/analysis/deep/Origins.h"
#include "compiler/analysis/slice/Reduction.h"

namespace ff::analysis::deep {

/// The instructions that a reduction takes on trust not to overflow, though play might repeat them
/// until they do. They are in order.
///
/// It leaves out the book-keeping that would need a hundred million repeats and that an author
/// cannot well cap: visits, a library's counts, and the count of rounds in a loop of dice.
std::vector<Address> doubtfulCountersOf(const Reduction& reduction, const Origins& origins);

}  // namespace ff::analysis::deep
