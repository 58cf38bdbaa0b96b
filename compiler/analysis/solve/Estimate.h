#pragma once

#include <cstdint>

namespace ff::analysis {

/// The share of some games on the real VM that were won, with a 99% interval for the true chance.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 1;
  std::uint64_t games = 0;
};

}  // namespace ff::analysis
