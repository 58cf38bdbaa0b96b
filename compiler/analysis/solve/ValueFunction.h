#pragma once

#include "compiler/analysis/slice/Jobs.h"
#include "compiler/analysis/solve/GroupSolver.h"

namespace ff::analysis {

/// The chance of meeting a goal from each state that an exploration has found. It stores only those
/// of the arrivals, and recomputes the others on demand. It is worked out on the budget's threads,
/// and does not depend on their number.
class ValueFunction {
 public:
  /// Once the budget is interrupted or late, it returns within half a second, with wider bounds.
  /// `onProgress` is called with the fraction of the work that is done, from 0 to 1.
  ValueFunction(Exploration& exploration, const Goal& goal, Policy policy,
                const SearchBudget& budget, const std::function<void(double)>& onProgress);
  ValueFunction(const ValueFunction&) = delete;
  ValueFunction& operator=(const ValueFunction&) = delete;

  /// False if the budget cut the work short.
  bool isFinished() const { return isFinished_; }
  /// If so, only the upper bounds are proved: the others may count games in which a counter
  /// overflows.
  bool mayMissOverflow() const { return valuation_.drift.mayPassHeadroom(); }

  ChanceBounds at(ArrivalId state) const { return valuation_.chances[state.group][state.arrival]; }
  /// The chances by node, for the nodes that the group's arrivals reach. They are valid until the
  /// next call.
  const std::vector<ChanceBounds>& within(GroupId group, BudgetWatch& watch = BudgetWatch::none());

 private:
  /// A strongly connected component of groups.
  struct Task {
    enum class Method : std::uint8_t { Alone, SmallCycle, LargeCycle };

    std::span<const GroupId> groups;
    /// Its successors all have lower levels, so the tasks of a level can run at once.
    std::uint32_t level = 0;
    Method method = Method::Alone;
  };
  /// Returns false if more effort might give a better result.
  using Solve = std::function<bool(std::size_t index, GroupSolver& solver, std::int64_t& effort,
                                   BudgetWatch& watch)>;

  void solveAll(const SearchBudget& budget, const std::function<void(double)>& onProgress);
  std::vector<Task> tasksOf(const StrongComponents& components, BudgetWatch& watch) const;
  void makePlans(std::span<const GroupId> groups, const SearchBudget& budget, BudgetWatch& watch);
  void solveLevel(std::span<const Task> tasks, const SearchBudget& budget, BudgetWatch& watch);
  void solveLargeCycle(std::span<const GroupId> component, const SearchBudget& budget,
                       BudgetWatch& watch);
  /// Makes room for the chances of the parts, calls `solve`, and adds the drift of their horizons.
  void solveCycle(std::span<const GroupId> component, std::size_t parts,
                  const std::function<void(std::span<double> horizons)>& solve);
  void solveBySweeps(std::span<const GroupId> component, const SearchBudget& budget,
                     BudgetWatch& watch);
  void solveNearStart(BudgetWatch& watch);

  /// Calls `solve` with each index of `sizes`, which give the nodes of each. Each call may need
  /// `bytes`. One that its share of the effort was too little for is made again.
  void solveEach(std::span<const std::size_t> sizes, std::size_t bytes, const Solve& solve,
                 const SearchBudget& budget, BudgetWatch& watch);
  std::size_t nodesOf(std::span<const GroupId> groups) const;

  StateSpace& space_;
  Valuation valuation_;
  std::size_t spareBytes_;
  /// What a solver takes for the largest kernel.
  std::size_t bytesOfSolver_ = 0;
  /// By worker. Only the first is kept, for `within`.
  std::deque<GroupSolver> solvers_;
  /// While it solves, the threads are kept from one level to the next.
  std::optional<JobQueue> jobs_;
  /// The work left for all hard cycles together, in edges visited. It takes some tens of seconds.
  std::int64_t effort_ = 8'000'000'000;
  bool isFinished_ = true;

  /// The result of the last call of `within`.
  std::optional<GroupId> current_;
  const std::vector<ChanceBounds>* ofNodes_ = nullptr;
};

}  // namespace ff::analysis
