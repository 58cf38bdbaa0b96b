#pragma once

#include "compiler/analysis/solve/strategy/GuidedStrategy.h"
#include "compiler/analysis/solve/strategy/Refinement.h"

namespace ff::analysis {

/// Looks for the best play of a book that has too many states to list, by abstraction refinement.
///
/// It starts with a relaxation that forgets every variable. Each round solves the relaxation, which
/// gives an upper bound, and trains a strategy on it. Where that falls short of the bound, the next
/// relaxation keeps the variables that are to blame. If it falls short nowhere, it is the best.
class StrategySearch {
 public:
  /// Runs the search. `whole` is only read, and need not have been run. All but the budget must
  /// outlive the strategy.
  StrategySearch(const AnalysisInput& input, Exploration& whole, const Goal& goal,
                 const SearchBudget& budget);

  /// Its `uncertainty` is the last limit that was met, even if the bounds have met all the same.
  const Solution& solution() const { return solution_; }
  /// Whether something that it tried had too many states, so that the whole book surely has.
  bool hasOutgrownBudget() const { return hasOutgrownBudget_; }
  /// Null if no relaxation could be solved.
  std::shared_ptr<GuidedStrategy> best() const { return best_; }

 private:
  struct Sample {
    double value = 0;
    std::vector<Shortfall> shortfalls;
  };

  void refine(const SearchBudget& budget);
  std::shared_ptr<GuidedStrategy> nextStrategy() const;
  Sample improve(GuidedStrategy& play, const SearchBudget& budget);
  Sample sample(GuidedStrategy& play, const SearchBudget& budget);
  /// Returns the strategy's shortfalls, if it could be followed in full.
  std::optional<std::vector<Shortfall>> evaluate(GuidedStrategy& play, const SearchBudget& budget);
  void polish(const SearchBudget& budget);
  bool isExact() const { return solution_.chance.high - solution_.chance.low <= kPrecision / 2; }

  const AnalysisInput& input_;
  const Goal& goal_;
  std::size_t maxBytes_;
  Exploration& whole_;
  SeenValues seen_;
  Refinement refinement_;

  /// The strategy that has done best, and the mean value of its trial games.
  std::shared_ptr<GuidedStrategy> best_;
  double bestValue_ = 0;
  bool isBestEvaluated_ = false;
  Solution solution_;
  bool hasOutgrownBudget_ = false;
};

}  // namespace ff::analysis
