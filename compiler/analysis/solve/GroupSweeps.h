#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// The order of Gauss-Seidel sweeps over a strongly connected component of groups. A sweep passes
/// over a group if nothing that it leads to has risen, and hands out the others in batches. No
/// group of a batch leads to another, so they can be solved at once.
class GroupSweeps {
 public:
  /// It solves the groups, and sets the flag of each whose chances have risen.
  using SolveBatch =
      std::function<void(std::span<const GroupId> groups, std::span<char> haveRisen)>;

  GroupSweeps(const StateSpace& space, std::span<const GroupId> component, BudgetWatch& watch);

  /// Returns whether any chance has risen.
  bool sweep(const SolveBatch& solve, BudgetWatch& watch);
  /// Makes the next sweep solve every group.
  void restart() { isStale_.assign(groups_.size(), true); }

 private:
  std::span<const GroupId> groups_;
  /// These hold indexes into `groups_`, and the last two are by index.
  std::vector<std::vector<std::uint32_t>> batches_;
  std::vector<absl::InlinedVector<std::uint32_t, 4>> predecessors_;
  std::vector<bool> isStale_;
};

}  // namespace ff::analysis
