#pragma once

#include "compiler/analysis/slice/SearchBudget.h"
#include "compiler/tools/operations/Host.h"

namespace ff::operations {

inline constexpr std::uint64_t kGibibyte = std::uint64_t{1} << 30;

/// Where a search of a book's states stops.
struct Limits {
  std::uint64_t states = 0;
  std::uint64_t bytes = 0;
  /// Without it, the same search always gives the same answer.
  std::optional<std::chrono::duration<double>> time;
  /// With 0, one for each core. The answer does not depend on it.
  unsigned threads = 0;
};

inline constexpr Limits kDeepCheckLimits{50'000'000, 2 * kGibibyte};
inline constexpr Limits kSolveLimits{100'000'000, 2 * kGibibyte, std::chrono::seconds(60)};

/// It reports its progress to the host, which must outlive it, and stops when that cancels. Its
/// time runs from now.
analysis::SearchBudget budgetOf(const Limits& limits, const Host& host);

}  // namespace ff::operations
