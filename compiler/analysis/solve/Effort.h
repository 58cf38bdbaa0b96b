#pragma once

#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

/// Thrown by an `Effort`.
struct EffortSpent {};

/// A limit on work that does not depend on the clock. Its unit is one edge of a sweep.
class Effort {
 public:
  Effort(std::int64_t& left, BudgetWatch& watch) : left_(left), watch_(watch) {}

  /// It may throw `EffortSpent`, or `BudgetSpent` for the watch.
  void spend(std::size_t work) {
    watch_.spend(work);
    left_ -= static_cast<std::int64_t>(work);
    if (left_ < 0) throw EffortSpent{};
  }

 private:
  std::int64_t& left_;
  BudgetWatch& watch_;
};

}  // namespace ff::analysis
