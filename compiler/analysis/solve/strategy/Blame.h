#pragma once

#include "compiler/analysis/solve/strategy/Abstraction.h"
#include "compiler/analysis/solve/strategy/TrialGame.h"

namespace ff::analysis {

/// What a relaxation should have known, each with its part of a strategy's shortfalls. A cell is to
/// blame for a shortfall as far as another value of it would have made that good.
struct Blame {
  /// The cells that changed the odds, as a score or a better sword does.
  std::map<Slot, double> forOdds;
  /// Those that barred the way outright, as a missing key does.
  std::map<Slot, double> forGates;
  /// The dice loops that were coarse.
  std::map<KernelId, double> loops;
  /// By cell of either kind, and then by the region in which it was blamed.
  std::map<Slot, std::map<RegionId, double>> places;
};

/// `odds` and `gates` are what the graph's two guides know.
Blame blame(PlayGraph& graph, Strategy& strategy, const Abstraction& odds, const Abstraction& gates,
            const SeenValues& seen, std::vector<Shortfall> shortfalls, const SearchBudget& budget);

}  // namespace ff::analysis
