#pragma once

#include "compiler/analysis/deep/Coverage.h"
#include "compiler/analysis/deep/DeepCheck.h"
#include "compiler/analysis/deep/StagedExploration.h"

namespace ff::analysis::deep {

/// Decides what games can do, by the cheapest means that will serve:
///
/// 1. Brief play finds most of what can happen, and a brief exhaustive search settles a small book.
/// 2. One job plays and proves until all is decided, while another goes on with that search.
/// 3. The exhaustive search goes on alone, if that is worth it.
///
/// Each has an allowance of work and not of time, so every run has the same result.
class DeepSearch {
 public:
  /// The arguments must outlive it.
  DeepSearch(const AnalysisInput& input, const SearchBudget& budget, Probes& probes);

  /// False if it could not even begin. Only `exhaustive().failure()` may then be asked.
  bool run(Effort effort);

  const AnalysisInput& input() const { return input_; }
  const Coverage& coverage() const { return coverage_; }
  const StagedExploration& exhaustive() const { return exhaustive_; }
  /// Null if it could add nothing to the exhaustive search.
  const GuidedPlay* play() const { return play_.get(); }

 private:
  /// How far the last two stages of the exhaustive search have got.
  struct Stages {
    StagedExploration::Progress earlier;
    StagedExploration::Progress latest;
  };

  void playBriefly();
  std::uint64_t workOfSecondStage() const;
  Stages exploreAndPlayAndProve();
  void exploreWhileOnCourse(Stages stages);

  const AnalysisInput& input_;
  const SearchBudget& budget_;
  Coverage coverage_;
  StagedExploration exhaustive_;
  std::unique_ptr<GuidedPlay> play_;
};

}  // namespace ff::analysis::deep
