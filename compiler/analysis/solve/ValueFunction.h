#pragma once

#include "compiler/analysis/solve/Cycle.h"
#include "compiler/analysis/solve/DriftBound.h"
#include "compiler/analysis/solve/EvaluationOrder.h"
#include "compiler/analysis/statespace/Exploration.h"
#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {

/// The chance of meeting a goal from each state that an exploration has found. It stores only those
/// of the arrivals, and recomputes the others on demand.
class ValueFunction {
 public:
  /// Once the budget is interrupted or late, it returns within half a second, with wider bounds.
  /// `onProgress` is called with the fraction of the work that is done, from 0 to 1.
  ValueFunction(Exploration& exploration, const Goal& goal, Policy policy,
                const SearchBudget& budget, const std::function<void(double)>& onProgress);

  /// False if the budget cut the work short.
  bool isFinished() const { return isFinished_; }
  /// If so, only the upper bounds are proved: the others may count games in which a counter
  /// overflows.
  bool mayMissOverflow() const { return drift_.mayPassHeadroom(); }

  ChanceBounds at(ArrivalId state) const {
    const std::vector<ChanceBounds>& chances = ofArrivals_[state.group];
    return state.arrival < chances.size() ? chances[state.arrival] : kUnknownChance;
  }
  /// The chances by node, for the nodes that the group's arrivals reach. They are valid until the
  /// next call.
  const std::vector<ChanceBounds>& within(GroupId group, BudgetWatch& watch = BudgetWatch::none());

 private:
  /// What the groups of one kernel share. The last two are made when they are first needed.
  struct KernelPlan {
    /// The number of groups that reach more than half of the kernel's graph.
    std::size_t wideGroups = 0;
    StrongComponents components;
    std::optional<EvaluationOrder> order;
    /// With an order: the number of edges on the longest path.
    double depth = 0;
  };

  bool isWide(GroupId group);
  const KernelPlan& planFor(GroupId group, BudgetWatch& watch);
  void solveAll(std::size_t spareBytes, const std::function<void(double)>& onProgress,
                BudgetWatch& watch);
  void solveNearStart(BudgetWatch& watch);
  void solveNodes(GroupId group, BudgetWatch& watch);
  void solveReached(GroupId group, const StrongComponents& components, BudgetWatch& watch);
  void solveFlattened(std::span<const GroupId> component, BudgetWatch& watch);
  void solveFlatGraph(const FlatGraph& flat, std::vector<ChanceBounds>& chances,
                      BudgetWatch& watch);
  void solveBySweeps(std::span<const GroupId> component, BudgetWatch& watch);
  /// Returns whether a chance has risen.
  bool solveGroup(GroupId group, BudgetWatch& watch);
  void dropUpperBounds(std::span<const GroupId> component);
  ChanceBounds atLeaf(StateId state);

  StateSpace& space_;
  const Goal& goal_;
  Policy policy_;
  std::vector<std::optional<std::uint32_t>> distances_;
  /// The chances by group and arrival. A group's list is empty until it has been solved.
  std::vector<std::vector<ChanceBounds>> ofArrivals_;
  /// By kernel.
  std::vector<KernelPlan> plans_;
  /// The work left for all hard cycles together, in edges visited. It takes some tens of seconds.
  std::int64_t effort_ = 8'000'000'000;
  DriftBound drift_;
  bool isFinished_ = true;
  /// Whether groups are solved with `chanceRoundedUp`, which is slower.
  bool roundsUp_ = false;

  // For the current group.
  std::optional<GroupId> current_;
  std::vector<ChanceBounds> ofNodes_;
  /// These two are kept only if the drift needs them.
  Horizons horizons_;
  double horizon_ = 0;
  std::int64_t nodesSolved_ = 0;
  NodeMarks marks_;
  std::vector<NodeId> reached_;
  std::vector<std::uint32_t> order_;
};

}  // namespace ff::analysis
