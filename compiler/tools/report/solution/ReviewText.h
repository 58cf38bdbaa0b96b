#pragma once

#include "compiler/analysis/solve/Solution.h"
#include "runtime/system/Console.h"

namespace ff {

/// The endings, the costly choices, what every win needs, and what made the book hard.
std::string reviewAsText(const Book& book, const analysis::Solution& solution,
                         analysis::Policy policy, const Painter& paint);

}  // namespace ff
