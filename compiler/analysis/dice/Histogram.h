#pragma once

#include <string>

#include "compiler/analysis/dice/Distribution.h"

namespace ff {

/// A table of values, each with its chance, the chance of at least that much, and a bar that fits
/// in `width` columns. Where there are too many values to read, a row holds a range of them.
std::string histogramOf(const Distribution& odds, int width);

/// Such as "16.67%". It never rounds to 0%, nor to 100% unless `isCertain`.
std::string percentageOf(double chance, bool isCertain);

}  // namespace ff
