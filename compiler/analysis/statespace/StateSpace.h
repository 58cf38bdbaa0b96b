#pragma once

#include <deque>

#include "compiler/analysis/statespace/KernelRunner.h"
#include "compiler/analysis/statespace/SuccessorCache.h"

namespace ff::analysis {

/// The states inside one kernel, shared by all the regions that use it.
struct KernelGraph {
  DecisionGraph graph;
  KeyTable keys;
  /// By node. A waiting node is a leaf of the graph until it has been expanded.
  std::vector<ControlState> controls;
  /// The number of waiting nodes that have not been expanded.
  std::size_t unexpanded = 0;

  /// The nodes at which the kernel is entered, and those at which a game leaves it or ends.
  std::vector<NodeId> entries;
  std::vector<NodeId> exits;
  /// Each node's index in `entries` or `exits`. Groups use these as ids because they are dense.
  std::vector<std::uint32_t> ranks;
};

/// The states in one region that have the same context. Only the *arrivals*, the states in which
/// the region is entered, are stored. The others are the nodes that those reach in the kernel's
/// graph.
struct StateGroup {
  struct Arrival {
    NodeId node = 0;
    /// The group from which it was first reached.
    GroupId from = 0;
  };

  RegionId region = 0;
  /// In the order in which they were found.
  std::vector<Arrival> arrivals;
  /// An arrival's index, by the rank of its node.
  IdMap<std::uint32_t, ~0U> arrivalOf;
  /// The groups that the explored arrivals lead to, some perhaps more than once.
  std::vector<GroupId> successors;
  /// How many of the arrivals have been explored.
  std::uint32_t explored = 0;
  /// An estimate, from above, of the number of nodes that the explored arrivals reach.
  std::size_t reachedNodes = 0;
};

/// Identifies a state in which a region is entered.
struct ArrivalId {
  GroupId group = 0;
  std::uint32_t arrival = 0;

  auto operator<=>(const ArrivalId&) const = default;
};

/// Identifies any state of a game.
struct StateId {
  GroupId group = 0;
  NodeId node = 0;

  auto operator<=>(const StateId&) const = default;
};

/// The region that a `Leave` site leads to, with these values.
inline RegionId regionAfter(const Region& region, const Kernel& kernel, SiteId site,
                            const Word* slots) {
  const RegionId target = region.exitTargets[site];
  return target != kComputedRegion ? target : slots[kernel.sites[site].operands[0]];
}

/// The states of a book that have been found so far. The game starts at group 0's first arrival.
class StateSpace {
 public:
  StateSpace(const Book& book, const Reduction& reduction, TextPool texts);

  const Reduction& reduction() const { return reduction_; }
  KernelRunner& runner() { return runner_; }
  std::deque<StateGroup>& groups() { return groups_; }
  const Region& regionOf(GroupId group) const { return reduction_.regions[groups_[group].region]; }
  const Kernel& kernelOf(GroupId group) const { return reduction_.kernels[regionOf(group).kernel]; }
  const KernelGraph& graphOf(GroupId group) const { return graphs_[regionOf(group).kernel]; }
  const KernelSite& siteOf(StateId state) const {
    return kernelOf(state.group).sites[controlOf(state).site];
  }
  ControlState controlOf(StateId state) const { return graphOf(state.group).controls[state.node]; }

  /// The number of stored states: the arrivals, and the nodes of the kernels' graphs.
  std::size_t states() const { return states_; }
  /// An estimate of the memory in use, with an allowance for solving.
  std::size_t bytes() const { return bytes_ + successorCache_.bytes() + runner_.rolls().bytes(); }
  /// The number of transitions generated so far. A relaxation's count for more, as they take
  /// longer.
  std::size_t transitions() const {
    constexpr std::size_t kStepsPerTransition = 10;
    return transitions_ + runner_.rolls().combinationsRun() +
           (runner_.relaxedSteps() / kStepsPerTransition);
  }

  /// Works out the edges of a waiting node. If the watch throws, the node is left without any.
  void expand(StateId state, BudgetWatch& watch = BudgetWatch::none()) {
    expand(regionOf(state.group).kernel, state.node, watch);
  }

  // A kernel's graph can also be used apart from any group.
  const KernelGraph& graphOfKernel(KernelId kernel) const { return graphs_[kernel]; }
  NodeId addNode(KernelId kernel, std::string_view key) { return intern(graphs_[kernel], key); }
  void expand(KernelId kernel, NodeId node, BudgetWatch& watch = BudgetWatch::none());
  /// The arrival at which a game with these values enters a region, if it has been found.
  std::optional<ArrivalId> findArrival(RegionId region, const Word* slots);
  /// The arrival that a leaving node leads to, which is added if it is new.
  ArrivalId enter(StateId leaving) {
    const std::optional<SuccessorCache::Successor> known = successorCache_.find(exitOf(leaving));
    const SuccessorCache::Successor successor = known ? *known : addSuccessorOf(leaving);
    const std::uint32_t* arrival = groups_[successor.group].arrivalOf.find(successor.entry);
    return arrival != nullptr ? ArrivalId{successor.group, *arrival}
                              : addArrival(successor, leaving.group);
  }

  /// Like `enter`, but returns nothing instead of adding an arrival.
  std::optional<ArrivalId> follow(StateId leaving) {
    std::optional<SuccessorCache::Successor> successor = successorCache_.find(exitOf(leaving));
    if (!successor) successor = findSuccessorOf(leaving);
    const std::uint32_t* arrival =
        successor ? groups_[successor->group].arrivalOf.find(successor->entry) : nullptr;
    if (arrival == nullptr) return std::nullopt;
    return ArrivalId{successor->group, *arrival};
  }

  /// The arrival for a node at which the group has been entered.
  ArrivalId arrivalAt(StateId entry) const;
  /// The slots' values at a leaving node. They are valid until the next non-const call.
  std::span<const Word> unpack(StateId leaving);

 private:
  std::uint32_t exitOf(StateId leaving) {
    if (selected_ != leaving.group) selectGroup(leaving.group);
    return selectedGraph_->ranks[leaving.node];
  }

  void selectGroup(GroupId group);
  RegionId destinationOf(StateId leaving);
  SuccessorCache::Successor addEntryInto(RegionId region);
  SuccessorCache::Successor addSuccessorOf(StateId leaving);
  std::optional<SuccessorCache::Successor> findSuccessorOf(StateId leaving);
  ArrivalId addArrival(SuccessorCache::Successor successor, GroupId from);
  NodeId intern(KernelGraph& graph, std::string_view key);
  std::optional<SuccessorCache::Successor> findEntry(RegionId region, const Word* slots);
  std::string_view contextKey(RegionId region, const Word* slots);
  std::string_view entryKey(RegionId region, const Word* slots);

  const Reduction& reduction_;
  KernelRunner runner_;
  std::vector<KernelGraph> graphs_;
  std::deque<StateGroup> groups_;
  /// Each group's region and context. The key's id is the group's id.
  KeyTable contexts_;
  SuccessorCache successorCache_;

  std::vector<Word> slots_;
  /// The group whose context is in `slots_`, and which the successor cache has selected.
  std::optional<GroupId> selected_;
  const KernelGraph* selectedGraph_ = nullptr;
  KeyWriter writer_;
  std::vector<DecisionGraph::Edge> edges_;

  std::size_t states_ = 0;
  std::size_t bytes_ = 0;
  std::size_t transitions_ = 0;
};

}  // namespace ff::analysis
