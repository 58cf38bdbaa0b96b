#pragma once

#include "compiler/analysis/solve/Valuation.h"

namespace ff::analysis {

/// A short way to the goal on which the reader plays as well as can be, and the dice do what they
/// most often do in games that are won. It is empty if none is found.
Path findRoute(Survey& survey, const Goal& goal, Valuation& valuation);

}  // namespace ff::analysis
