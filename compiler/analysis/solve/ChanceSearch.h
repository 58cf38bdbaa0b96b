#pragma once

#include "compiler/analysis/solve/ExhaustiveSearch.h"
#include "compiler/analysis/solve/strategy/GuidedStrategy.h"

namespace ff::analysis {

/// Picks the method for a book. One that seems small enough has its states listed. The best play of
/// a larger one is found by way of its relaxations.
class ChanceSearch {
 public:
  struct Result {
    Solution solution;
    /// The best strategy, under `Policy::Best`, if one was found.
    std::shared_ptr<GuidedStrategy> best;
    /// The bounds have not met, and `listAll` has a chance to make them.
    bool mayBeListed = false;
  };

  /// `whole` must be relaxable, and is only read. The arguments and the search must outlive its
  /// results.
  ChanceSearch(const AnalysisInput& input, Exploration& whole) : input_(input), whole_(whole) {}

  /// The states that it lists serve again for a later goal. The goal must outlive the result.
  Result run(const Goal& goal, const SolveOptions& options);
  /// Lists the states even of a book that seems large.
  Result listAll(const Goal& goal, const SolveOptions& options);

 private:
  Result list(const Goal& goal, const SolveOptions& options, std::size_t maxForecast);

  const AnalysisInput& input_;
  Exploration& whole_;
  /// The same, for the relaxations.
  std::unique_ptr<Exploration> unshared_;
  std::optional<ExhaustiveSearch> listing_;
  bool isTooLargeToList_ = false;
};

/// What two searches for one chance say together. The rest comes from the one that has proved more,
/// unless only the other has estimates.
Solution combined(Solution earlier, Solution later);

}  // namespace ff::analysis
