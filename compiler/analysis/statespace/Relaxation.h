#pragma once

#include <map>
#include <set>

#include "compiler/analysis/slice/Reduction.h"

// A *relaxation* of a book forgets some of its variables. Wherever one of them would decide
// something, the reader may have it either way. So a relaxation can do all that the book can: what
// it never reaches, no game reaches, and its best chance is an upper bound on the book's. It has
// far fewer states. A run-time error that depends on a forgotten value is not in it.
namespace ff::analysis {

/// In a relaxation's state, it stands for any value.
inline constexpr Word kAnyValue = std::numeric_limits<Word>::min();

/// By cell, the values that a relaxation tells apart. Any other is taken to be unknown, so a cell
/// with `kNoValues` is forgotten. A cell that is not listed has `kUsualWindow`.
using Precision = std::map<Slot, ValueRange>;

/// A loop that counts up to an unknown number would have no end of states without it.
inline constexpr ValueRange kUsualWindow{-128, 128};

/// By cell, and then by region: whether it is kept there. A cell that is not listed is kept
/// wherever its window allows. With a region, a scope must have all that lead to it, and all that
/// share a kernel which touches the cell.
using Scopes = std::map<Slot, std::vector<bool>>;

/// The reduction must have been made with `Assumptions::isRelaxable`. The result has the same
/// regions, kernels and sites, and one more site in each kernel.
///
/// A *coarse* kernel also forgets the cells that do not outlast a section, such as a foe's wounds.
/// A fight there can end at any moment, and has a few states for each state of the hero.
Reduction relax(Reduction reduction, const Precision& precision,
                const std::set<KernelId>& coarseKernels, const Scopes& scopes = {});

/// Puts `kAnyValue` in place of each of these cells' values that lies outside its window.
void dropValuesOutside(const std::vector<ValueRange>& windows, const StateFields& fields,
                       Word* slots);

/// The cells that are live where some section begins, in order. These are the ones worth
/// forgetting.
std::vector<Slot> lastingCellsOf(const Reduction& reduction);

}  // namespace ff::analysis
