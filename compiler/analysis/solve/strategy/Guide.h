#pragma once

#include "compiler/analysis/solve/Solution.h"
#include "compiler/analysis/solve/strategy/UpperBounds.h"

namespace ff::analysis {

/// A book or a relaxation of it, solved for one goal. A strategy steers by its bounds.
class Guide {
 public:
  /// Null if the relaxation cannot be solved within the budget, and `limit` then says why. The goal
  /// must outlive the result.
  static std::shared_ptr<Guide> solve(std::shared_ptr<Exploration> relaxation, const Goal& goal,
                                      const SearchBudget& budget, Solution::Uncertainty& limit);

  /// The search must have been run.
  Guide(std::shared_ptr<Exploration> exploration, const Goal& goal, Policy policy,
        const SearchBudget& budget, const std::function<void(double)>& onProgress);
  /// The copy shares the search and its values, but works out its bounds afresh.
  Guide(const Guide& other);
  Guide& operator=(const Guide&) = delete;

  /// No reader wins more often than this.
  double upper() const { return std::min(values_->at({}).high, 1.0); }
  Exploration& exploration() { return *exploration_; }
  ValueFunction& values() { return *values_; }
  UpperBounds& bounds() { return bounds_; }
  std::size_t states() const { return exploration_->space().states(); }
  std::size_t bytes() const { return exploration_->space().bytes(); }

 private:
  std::shared_ptr<Exploration> exploration_;
  const Goal& goal_;
  std::shared_ptr<ValueFunction> values_;
  UpperBounds bounds_;
};

}  // namespace ff::analysis
