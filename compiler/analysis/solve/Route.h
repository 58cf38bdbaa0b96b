#pragma once

#include "compiler/analysis/solve/ValueFunction.h"

namespace ff::analysis {

/// A short path to the goal on which the reader plays optimally, and the dice do what they most
/// often do in games that are won. It is empty if none is found, or none soon after the budget is
/// interrupted or late.
StatePath findRoute(Exploration& exploration, const Goal& goal, ValueFunction& values,
                    const SearchBudget& budget);

}  // namespace ff::analysis
