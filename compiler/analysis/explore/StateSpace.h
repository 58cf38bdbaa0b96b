#pragma once

#include <deque>

#include "compiler/analysis/explore/Doors.h"
#include "compiler/analysis/explore/Runner.h"

namespace ff::analysis {

/// The states inside one kernel, whichever passage they are reached in.
struct KernelGraph {
  Graph graph;
  KeyTable keys;
  /// By node. A waiting one is a leaf of the graph until it has been expanded.
  std::vector<Spot> spots;
  /// How many have not been.
  std::size_t unexpanded = 0;

  /// The nodes at which it is entered, and those at which a game leaves it or ends.
  std::vector<NodeId> entries;
  std::vector<NodeId> exits;
  /// By node: its index in one of those two. Groups number by these, which leave no gaps.
  std::vector<std::uint32_t> ranks;
};

/// The states in one passage that have the same rest. Only those in which the passage is entered
/// are stored; the others are the nodes that these reach in its kernel's graph.
struct Group {
  struct Arrival {
    NodeId node = 0;
    /// From which it was first reached.
    GroupId from = 0;
  };

  PassageId passage = 0;
  /// In the order in which they were found.
  std::vector<Arrival> arrivals;
  /// By the rank of its node.
  IdMap<std::uint32_t, ~0U> arrivalOf;
  /// The groups that the explored arrivals lead to, some perhaps more than once.
  std::vector<GroupId> successors;
  /// How many of the arrivals have been explored.
  std::uint32_t explored = 0;
  /// At least as many as the nodes that those reach.
  std::size_t reach = 0;
};

struct Entered {
  GroupId group = 0;
  std::uint32_t arrival = 0;

  auto operator<=>(const Entered&) const = default;
};

/// Any state of a game.
struct Point {
  GroupId group = 0;
  NodeId node = 0;

  auto operator<=>(const Point&) const = default;
};

/// The states of a book that have been found so far. The game starts at group 0's first arrival.
class StateSpace {
 public:
  StateSpace(const Book& book, const Reduction& reduction, TextPool texts);

  const Reduction& reduction() const { return reduction_; }
  Runner& runner() { return runner_; }
  std::deque<Group>& groups() { return groups_; }
  const Passage& passageOf(GroupId group) const {
    return reduction_.passages[groups_[group].passage];
  }
  const Kernel& kernelOf(GroupId group) const {
    return reduction_.kernels[passageOf(group).kernel];
  }
  const KernelGraph& graphOf(GroupId group) const { return graphs_[passageOf(group).kernel]; }
  const Site& siteOf(Point point) const { return kernelOf(point.group).sites[spotOf(point).site]; }
  Spot spotOf(Point point) const { return graphOf(point.group).spots[point.node]; }

  /// Those that are stored: the arrivals, and the nodes of the kernels.
  std::size_t states() const { return states_; }
  /// An estimate, which leaves room for solving.
  std::size_t bytes() const { return bytes_ + doors_.bytes(); }
  /// How often a kernel has been run.
  std::size_t moves() const { return moves_; }

  /// Works out the edges of a waiting node.
  void expand(Point point);
  /// Where a leaving node leads, which is added if it is new.
  Entered enter(Point leaving) {
    const std::optional<Doors::Way> known = doors_.find(exitOf(leaving));
    const Doors::Way way = known ? *known : addWayFrom(leaving);
    const std::uint32_t* arrival = groups_[way.group].arrivalOf.find(way.entry);
    return arrival != nullptr ? Entered{way.group, *arrival} : addArrival(way, leaving.group);
  }

  /// Nothing if that has not been added.
  std::optional<Entered> follow(Point leaving) {
    std::optional<Doors::Way> way = doors_.find(exitOf(leaving));
    if (!way) way = findWayFrom(leaving);
    const std::uint32_t* arrival = way ? groups_[way->group].arrivalOf.find(way->entry) : nullptr;
    if (arrival == nullptr) return std::nullopt;
    return Entered{way->group, *arrival};
  }

  /// For a node at which the group has been entered.
  Entered enteredAt(Point entry) const;
  /// The slots as a leaving node has them, until the next call of any kind.
  std::span<const Word> unpack(Point leaving);

 private:
  std::uint32_t exitOf(Point leaving) {
    if (atHand_ != leaving.group) turnTo(leaving.group);
    return graphAtHand_->ranks[leaving.node];
  }

  void turnTo(GroupId group);
  PassageId destinationOf(Point leaving);
  Doors::Way addWayInto(PassageId passage);
  Doors::Way addWayFrom(Point leaving);
  std::optional<Doors::Way> findWayFrom(Point leaving);
  Entered addArrival(Doors::Way way, GroupId from);
  NodeId intern(KernelGraph& graph, std::string_view key);
  std::string_view restKey(PassageId passage);
  std::string_view entryKey(PassageId passage);

  const Reduction& reduction_;
  Runner runner_;
  std::vector<KernelGraph> graphs_;
  std::deque<Group> groups_;
  /// A group's passage and rest, by its id.
  KeyTable rests_;
  Doors doors_;

  std::vector<Word> slots_;
  /// The group whose rest is in `slots_`, and for which the doors are open.
  std::optional<GroupId> atHand_;
  const KernelGraph* graphAtHand_ = nullptr;
  KeyWriter writer_;
  std::vector<Graph::Edge> edges_;

  std::size_t states_ = 0;
  std::size_t bytes_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace ff::analysis
