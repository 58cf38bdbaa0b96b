#pragma once

#include "compiler/analysis/statespace/Explorer.h"
#include "compiler/tools/operations/Host.h"

namespace ff::operations {

inline constexpr std::uint64_t kGibibyte = std::uint64_t{1} << 30;

/// Where a search of a book's states stops.
struct Limits {
  std::size_t states = 0;
  std::uint64_t bytes = 0;
};

inline constexpr Limits kDeepCheckLimits{20'000'000, 2 * kGibibyte};
inline constexpr Limits kSolveLimits{100'000'000, 4 * kGibibyte};

/// It reports its progress to the host, which must outlive it, and stops when that cancels.
analysis::SearchBudget budgetOf(const Limits& limits, const Host& host);

}  // namespace ff::operations
