#pragma once

#include "compiler/analysis/solve/strategy/Guide.h"

namespace ff::analysis {

struct SolveOptions {
  Policy policy = Policy::Best;
  SearchBudget budget;
  /// Called while the chances are computed, with the fraction of that work that is done, from 0 to
  /// 1.
  std::function<void(double)> onProgress = [](double /*fraction*/) {};
};

/// Thrown by a search whose answer would rest on games so long that a counter might overflow. It
/// has to be made again without `AnalysisInput::trustsCounters`.
struct CountersInDoubt {};

/// Lists every state of a book, as far as the budget allows, and works out their chances.
class ExhaustiveSearch {
 public:
  struct Result {
    Solution solution;
    /// Null unless more of the budget would change nothing.
    std::shared_ptr<Guide> guide;
  };

  /// The input must outlive it. It shares the reduction of `whole`, and gives up once the book
  /// seems to have more than `maxForecast` states.
  ExhaustiveSearch(const AnalysisInput& input, Exploration& whole, const SearchBudget& budget,
                   std::size_t maxForecast);

  /// It goes on from where an earlier call left off. If it gives up, the result has the bounds so
  /// far only under `Policy::Random`. The goal must outlive the result.
  Result solve(const Goal& goal, const SolveOptions& options);
  bool hasGivenUp() const { return hasGivenUp_; }

 private:
  std::size_t forecast();
  Explorer::Status advance();

  const AnalysisInput& input_;
  std::shared_ptr<Exploration> exploration_;
  std::size_t maxForecast_;
  std::size_t checkpoint_ = 0;
  bool solvesEarly_ = false;
  bool hasGivenUp_ = false;
};

}  // namespace ff::analysis
