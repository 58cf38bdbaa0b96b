#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// Finds the reachable states, breadth first by the number of regions passed. When the budget runs
/// low it follows only a few of each region's states, to search deep rather than wide.
class Explorer {
 public:
  enum class Status : std::uint8_t {
    Paused,
    Complete,
    OutOfStates,
    OutOfMemory,
    OutOfTime,
    Interrupted
  };

  Explorer(StateSpace& space, SearchBudget budget);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  /// Finishes each region before its successors, so that each group is visited once. That is
  /// quicker, but the first path found to a state may not be the shortest. The graph of regions
  /// must be acyclic, and `run` must not have been called yet.
  void useTopologicalOrder();

  /// Goes on until there are `pauseAt` states or so much `work`, or until it can go no further.
  Status run(std::size_t pauseAt = SIZE_MAX, std::uint64_t pauseAtWork = UINT64_MAX);

  /// By region and control state's tag: the first state in which a game finished, failed or could
  /// not be followed there.
  const std::map<std::pair<RegionId, std::uint32_t>, StateId>& terminalStates() const {
    return terminalStates_;
  }
  /// The regions that have states whose successors are not all known.
  std::vector<RegionId> openRegions() const;
  /// About how many edges its tasks have followed, and instructions they have run.
  std::uint64_t work() const { return watch_.spent(); }

 private:
  /// The work of exploring a group's new arrivals, up to the index `end`.
  struct Task {
    GroupId group = 0;
    std::uint32_t end = 0;
  };

  /// What a task has reached in its kernel.
  struct Reach {
    std::size_t nodes = 0;
    std::vector<NodeId> exits;
  };
  /// A kernel, the id of a group's arrivals, and the range of them that a task explores.
  using ReachKey = std::tuple<KernelId, std::uint64_t, std::uint32_t, std::uint32_t>;

  void enqueue(GroupId group);
  void advance();
  bool startRound();
  void expandKernelsOfRound();
  void perform(Task task);
  bool visitReachable(Task task);
  bool search(Task task);
  void takeExits(GroupId group, const ReachKey& key, std::span<const NodeId> exits,
                 std::size_t nodes);
  Departures* departuresOf(GroupId group, const ReachKey& key, std::span<const NodeId> exits);
  void rememberReach(const ReachKey& key);
  void rememberVisited(GroupId group);
  void takeExit(StateId state, ControlState control);
  void noteArrival(GroupId from, ArrivalId arrival);
  void addTerminal(StateId state, ControlState control);
  void addSuccessor(GroupId group, GroupId successor);
  std::size_t freeTransitions() const;
  bool isWithinBudget();
  /// Making a hero can take millions of states, so that one task can pause in its midst.
  bool isPausedInSetup(Task task) const { return task.group == 0 && space_.states() >= pauseAt_; }
  bool isBudgetLow() const;

  StateSpace& space_;
  SearchBudget budget_;
  BudgetWatch watch_{budget_};
  /// Only while it runs, so that no threads are kept.
  std::optional<JobQueue> jobs_;
  std::size_t pauseAt_ = 0;
  std::uint64_t pauseAtWork_ = 0;
  Status status_ = Status::Paused;

  std::deque<Task> round_;
  bool isRoundExpanded_ = false;
  /// By region. A round takes the queued groups of the highest priority.
  std::vector<std::uint32_t> priorities_;
  /// The groups with new arrivals, by priority. Deferred groups wait until there are no others.
  std::map<std::uint32_t, std::vector<GroupId>, std::greater<>> nextRounds_;
  std::vector<GroupId> deferred_;
  std::vector<bool> isQueued_;
  /// How many nodes one task may expand, and how many tasks a region may have once the budget runs
  /// low. Both double each time that only deferred work is left.
  std::size_t expansionsPerTask_;
  std::size_t tasksPerRegion_ = 2;
  std::vector<std::size_t> lowBudgetTasks_;
  /// By kernel: whether its nodes are left to the tasks, which expand them one at a time.
  std::vector<bool> isLeftToTasks_;
  std::size_t statesBeforeRound_ = 0;
  std::size_t transitionsBeforeRound_ = 0;

  NodeMarks marks_;
  std::vector<NodeId> queue_;
  /// Recent searches, which groups with the same arrivals need not repeat.
  absl::flat_hash_map<ReachKey, Reach> reaches_;
  std::size_t bytesOfReaches_ = 0;
  /// Where the exits of recent searches lead, by search and exit table.
  absl::flat_hash_map<std::pair<ReachKey, std::uint32_t>, Departures> departures_;
  std::size_t bytesOfDepartures_ = 0;
  /// For each large group, the nodes that its earlier tasks have visited.
  absl::flat_hash_map<GroupId, std::vector<bool>> visited_;
  /// The groups that the current task has led to.
  NodeMarks successors_;
  std::size_t nextReportAt_ = 0;
  std::map<std::pair<RegionId, std::uint32_t>, StateId> terminalStates_;
};

}  // namespace ff::analysis
