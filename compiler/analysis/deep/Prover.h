#pragma once

#include "compiler/analysis/deep/Frontier.h"

namespace ff::analysis::deep {

/// Proves that no game gets past an obstacle, by *abstraction refinement*. It searches a relaxation
/// that tracks only the cells which the obstacle reads. If that finds a way past, it tracks some
/// cells that the way depends on too, and tries again.
class Prover {
 public:
  /// The arguments must outlive it. Each relaxation is held to `budget`.
  Prover(const AnalysisInput& input, const Reduction& reduction, Frontier& frontier,
         Coverage& coverage, const SearchBudget& budget);

  /// Works for about so many transitions; what it overdraws is taken from the next call. `seen` is
  /// what play has found. False if it has nothing left to try.
  bool run(std::int64_t work, const std::map<Slot, SeenValues>& seen);

  /// The cells that it has come to track for an obstacle.
  const std::set<Slot>& trackedFor(const Frontier::Obstacle& obstacle) const;

 private:
  /// A series of ever finer relaxations, for the obstacles that have the same cells.
  struct Refinement {
    std::set<Slot> tracked;
    /// Until all else has been tried, a loop of dice may end at any moment.
    bool followsFights = false;
    std::int64_t spent = 0;
    bool isExhausted = false;
  };

  std::int64_t rankOf(const Refinement& refinement) const;
  Precision precisionFor(const Refinement& refinement,
                         const std::map<Slot, SeenValues>& seen) const;
  bool refine(Refinement& refinement, const std::set<Word>& sections,
              const std::map<Slot, SeenValues>& seen);

  const AnalysisInput& input_;
  const Reduction& reduction_;
  Frontier& frontier_;
  Coverage& coverage_;
  const SearchBudget& budget_;
  std::map<std::set<Slot>, Refinement> refinements_;
  std::int64_t credit_ = 0;
  /// What the cheapest relaxation has cost, of those that came to an end.
  std::optional<std::int64_t> leastCost_;

  /// The first relaxation tracks all the cells that play has never seen vary, such as a key that is
  /// never found. That costs nothing if play is right, and then all later ones track them too.
  std::optional<Refinement> ofFixedCells_;
  std::set<Slot> alwaysTracked_;
};

}  // namespace ff::analysis::deep
