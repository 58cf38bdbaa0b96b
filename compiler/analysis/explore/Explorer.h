#pragma once

#include "compiler/analysis/explore/StateSpace.h"

namespace ff::analysis {

struct Budget {
  std::size_t states = 0;
  std::size_t bytes = 0;
  /// It is told the number of states now and then, and gives false to stop early.
  std::function<bool(std::size_t)> goesOn = [](std::size_t /*states*/) { return true; };
};

/// Finds the states that play can reach, in the order of the fewest passages that it takes. When
/// the budget runs low it follows only a few of each passage's states, to get far rather than wide.
class Explorer {
 public:
  enum class Status : std::uint8_t { Paused, Complete, OutOfStates, OutOfMemory, Interrupted };

  Explorer(StateSpace& space, Budget budget);

  /// Finishes each passage before those that it leads to, so that each group is visited once. That
  /// is quicker, but the first way to a state may not be the shortest. Only for a book in which
  /// play never comes back to a passage, and before the first `run`.
  void takePassagesInOrder();

  /// Goes on until there are `pauseAt` states, or until it can go no further.
  Status run(std::size_t pauseAt = std::numeric_limits<std::size_t>::max());

  /// For each site of each passage, the first state in which a game finished, failed or could not
  /// be followed there.
  const std::map<std::pair<PassageId, std::uint32_t>, Point>& ends() const { return ends_; }
  /// The passages that have states from which not everything is known.
  std::vector<PassageId> openPassages() const;

 private:
  /// A group's arrivals up to `end`.
  struct Task {
    GroupId group = 0;
    std::uint32_t end = 0;
  };

  void list(GroupId group);
  bool startRound();
  void perform(Task task);
  bool flood(Task task);
  void takeEveryExit(GroupId group);
  void keepFlooded(GroupId group);
  void takeExit(Point point, Spot spot);
  void leave(Point point);
  bool isWithinBudget();
  bool isNarrow() const;

  StateSpace& space_;
  Budget budget_;
  Status status_ = Status::Paused;

  std::deque<Task> round_;
  /// By passage. A round takes the groups of the highest stage that has any.
  std::vector<std::uint32_t> stages_;
  /// Groups with new arrivals: those for the next rounds, and those that wait until there is none.
  std::map<std::uint32_t, std::vector<GroupId>, std::greater<>> nextRounds_;
  std::vector<GroupId> putOff_;
  std::vector<bool> isListed_;
  /// How much one task may expand, and how many tasks a passage may have once the budget runs low.
  /// Both double each time that only put-off work is left.
  std::size_t expansionsPerTask_;
  std::size_t tasksPerPassage_;
  std::vector<std::size_t> narrowTasks_;

  NodeMarks marks_;
  std::vector<NodeId> queue_;
  /// By node, what a group's earlier tasks have visited. Only large groups can afford one.
  absl::flat_hash_map<GroupId, std::vector<bool>> flooded_;
  /// The groups that the task at hand has led to.
  NodeMarks successors_;
  std::size_t nextReportAt_ = 0;
  std::map<std::pair<PassageId, std::uint32_t>, Point> ends_;
};

}  // namespace ff::analysis
