#pragma once

#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis::deep {

/// The search of every game, run in stages that each have an allowance. Its *work* is a measure
/// of its time, made of the explorer's work, the transitions and the bytes.
///
/// A stage ends between two of the explorer's tasks. If one task takes it far past its allowance,
/// it is *cut short* instead, and the search can then only begin again.
class StagedExploration {
 public:
  struct Progress {
    std::size_t states = 0;
    std::uint64_t work = 0;
    /// The regions in which it might still find new states.
    std::size_t unfinishedRegions = 0;
  };

  /// The arguments must outlive it.
  StagedExploration(const AnalysisInput& input, const SearchBudget& budget, Probes& probes);
  StagedExploration(const StagedExploration&) = delete;
  StagedExploration& operator=(const StagedExploration&) = delete;

  /// Why the book could not be reduced, if it could not. Nothing else may then be asked.
  std::optional<ReductionFailure> failure() const {
    return exploration_ ? std::nullopt : std::optional(failure_);
  }

  /// Goes on until it has done this much in all. `polled` tells whether it is interrupted.
  Progress run(std::uint64_t work, std::size_t bytes, const SearchBudget& polled);
  /// These two may replace the exploration.
  void runToEnd();
  void restartIfCutShort();

  Exploration& exploration() const { return *exploration_; }
  /// `Paused` if it has not come to its end, nor to the end of its budget.
  Explorer::Status status() const { return isCutShort_ ? Explorer::Status::Paused : status_; }
  bool isCutShort() const { return isCutShort_; }
  bool hasSeenEveryGame() const;

 private:
  /// How much of the stage's allowance is spent.
  double shareSpent() const;
  std::uint64_t work() const;
  SearchBudget explorersBudget();

  const SearchBudget& budget_;
  Explorer::Status status_ = Explorer::Status::Paused;
  bool isCutShort_ = false;
  ReductionFailure failure_ = ReductionFailure::Stopped;

  // For the current stage.
  std::uint64_t work_ = UINT64_MAX;
  std::size_t bytes_ = SIZE_MAX;
  const SearchBudget* polled_;

  std::unique_ptr<Exploration> exploration_;
};

}  // namespace ff::analysis::deep
