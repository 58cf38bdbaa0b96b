#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// Bounds the drift (see slice/Drift.h) of the games on which a search's lower bounds rest. Groups
/// are added as they are solved, from the endings backwards. Threads may add groups at once if
/// none leads to another.
class DriftBound {
 public:
  explicit DriftBound(StateSpace& space);

  /// False if there is nothing to bound: no step is unchecked, or the search is of a relaxation.
  bool isActive() const { return !byGroup_.empty(); }
  /// Whether a group's drift depends on how long a game stays in it.
  bool needsHorizon(GroupId group) const { return isActive() && perEdge(group) > 0; }

  /// A game passes at most `horizon` edges before it leaves the group.
  void addGroup(GroupId group, double horizon);
  /// The same for groups that a game may enter many times.
  void addCycle(std::span<const GroupId> groups, double horizon);

  /// If so, the lower bounds may count games that a run-time error would stop.
  bool mayPassHeadroom() const {
    return std::ranges::any_of(byGroup_, [](double drift) { return drift > 1; });
  }

 private:
  double perEdge(GroupId group) const;
  double mostAfter(GroupId group) const;

  StateSpace& space_;
  /// From entering the group to the end of the game.
  std::vector<double> byGroup_;
};

}  // namespace ff::analysis
