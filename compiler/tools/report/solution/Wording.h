#pragma once

#include "compiler/analysis/solve/Solution.h"

// What the parts of a solution's report share.
namespace ff::wording {

/// Why a solution is not exact, for a program and for a writer.
struct Reason {
  std::string_view code;
  std::string_view words;
};

Reason reasonFor(analysis::Solution::Uncertainty uncertainty);
std::string nameOf(const Book& book, Word section);
std::string valueOf(const Book& book, const analysis::OddsByStat& odds,
                    const analysis::OddsByStat::Row& row);

/// It is never rounded to a certainty, or to nothing.
std::string percent(double chance, int decimals);
/// These two round so that a bound stays true.
std::string percentAtLeast(double chance, int decimals);
std::string percentAtMost(double chance, int decimals);
/// One figure if the bounds have met, and otherwise both.
std::string percent(analysis::ChanceBounds chance, int decimals);
/// An estimate is given with the reach of its interval.
std::string percent(const analysis::Odds& odds, int decimals);

/// The figure to draw or to sort by.
double likelyValueOf(const analysis::Odds& odds);
std::string barFor(double chance);
std::string padded(std::string_view text, int width);

}  // namespace ff::wording
