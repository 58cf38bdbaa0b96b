#pragma once

#include "compiler/analysis/statespace/Relaxation.h"

// A variable that decides only the book's first fights need not multiply the states of the rest.
namespace ff::analysis {

/// Gives each region a kernel of its own, so that a scope can end there. It leaves the dice loops,
/// which have most to gain by sharing, and the cycles, which a scope takes whole.
Reduction withOwnKernels(Reduction reduction);

/// By region: the least scope in which a relaxation can keep the cell up to these regions.
std::vector<bool> scopeOf(const Reduction& reduction, Slot cell, const std::set<RegionId>& regions);

}  // namespace ff::analysis
