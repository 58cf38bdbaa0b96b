#pragma once

#include "compiler/analysis/solve/Solve.h"
#include "runtime/system/Console.h"

namespace ff {

std::vector<std::string> namesOf(const Book& book, const std::vector<Word>& sections);

std::string solutionAsJson(const Book& book, const analysis::Solution& solution,
                           analysis::Policy policy);
std::string solutionAsText(const Book& book, const analysis::Solution& solution,
                           analysis::Policy policy, const Painter& paint);

}  // namespace ff
