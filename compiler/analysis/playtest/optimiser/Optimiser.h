#pragma once

#include <optional>

#include "compiler/analysis/playtest/optimiser/Inlining.h"
#include "compiler/analysis/playtest/optimiser/Program.h"
#include "vm/Opening.h"

namespace ff::playtest {

/// With more, so few games fit in the cache at once that a `Machine` is quicker.
inline constexpr Slot kMaxOptimisedSlots = 8'000;

/// About how long `optimise` takes, in steps of a `Machine`.
double costOfOptimising(const InliningPlan& plan);

/// Only what decides how a book's games go, from this opening. Nothing if the book is too large for
/// the budget, or has too many slots. It must come from the compiler, whose pointers stay within
/// their variables.
std::optional<Program> optimise(const Book& book, const Opening& opening, const InliningPlan& plan,
                                const analysis::SearchBudget& budget);

}  // namespace ff::playtest
