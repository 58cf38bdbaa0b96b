#pragma once

#include <absl/container/inlined_vector.h>

#include <deque>

#include "compiler/analysis/statespace/Arrivals.h"
#include "compiler/analysis/statespace/ParallelExpander.h"
#include "compiler/analysis/statespace/SuccessorCache.h"

namespace ff::analysis {

/// The states in one region that have the same context. Only the *arrivals*, the states in which
/// the region is entered, are stored. The others are the nodes that those reach in the kernel's
/// graph.
struct StateGroup {
  /// The group from which the arrivals from this one on were first reached.
  struct Source {
    std::uint32_t firstArrival = 0;
    GroupId group = 0;
  };

  RegionId region = 0;
  Arrivals arrivals;
  absl::InlinedVector<Source, 2> sources;
  /// The groups that the explored arrivals lead to, some perhaps more than once.
  absl::InlinedVector<GroupId, 4> successors;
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

/// Some exits of a kernel, sorted by where they lead. It serves all groups that have one exit
/// table.
struct Departures {
  /// The exits that lead to one group.
  struct Bundle {
    NodeId firstExit = 0;
    std::vector<std::uint32_t> entries;
    /// The arrivals of a group that nothing else has led to, once there has been one.
    std::optional<Arrivals> alone;
  };

  std::vector<Bundle> bundles;
  /// The exits that lead to no region.
  std::vector<NodeId> ends;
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
  /// Scratch memory for following the exits of one group after another. While nothing is added to
  /// the space, several threads may read it, each with a cursor of its own.
  class alignas(kCacheLineBytes) Cursor {
   public:
    explicit Cursor(const Reduction& reduction) : slots_(reduction.slots) {}

   private:
    friend StateSpace;

    /// The group whose context is in `slots_`, and which the view shows.
    std::optional<GroupId> group_;
    const KernelGraph* graph_ = nullptr;
    std::vector<Word> slots_;
    SuccessorCache::View successors_;
    KeyWriter writer_;
  };

  /// `start`, if given, is a game that has just entered a section. It takes the place of a new one.
  StateSpace(const Book& book, const Reduction& reduction, TextPool texts,
             const State* start = nullptr);

  const Reduction& reduction() const { return reduction_; }
  KernelRunner& runner() { return expander_.runner(); }
  std::deque<StateGroup>& groups() { return groups_; }
  const std::deque<StateGroup>& groups() const { return groups_; }
  const Region& regionOf(GroupId group) const {
    return reduction_.regions[groupsById_[group]->region];
  }
  const Kernel& kernelOf(GroupId group) const { return reduction_.kernels[regionOf(group).kernel]; }
  const KernelGraph& graphOf(GroupId group) const { return graphs_[regionOf(group).kernel]; }
  const KernelSite& siteOf(StateId state) const {
    return kernelOf(state.group).sites[controlOf(state).site];
  }
  ControlState controlOf(StateId state) const { return graphOf(state.group).controls[state.node]; }

  SearchUsage usage() const {
    return usage_ + expander_.usage() + parallelExpander_.usage() +
           SearchUsage{.bytes = successorCache_.bytes() + arrivalStore_.bytes()};
  }
  /// The number of stored states: the arrivals, and the nodes of the kernels' graphs.
  std::size_t states() const { return usage().states; }
  std::size_t bytes() const { return usage().bytes; }
  std::size_t transitions() const { return usage().transitions; }

  /// Counts memory that others use for the search.
  void addBytes(std::size_t bytes) { usage_.bytes += bytes; }

  /// Works out the edges of a waiting node. If the watch throws, the node is left without any.
  void expand(StateId state, BudgetWatch& watch = BudgetWatch::none()) {
    expand(regionOf(state.group).kernel, state.node, watch);
  }

  // A kernel's graph can also be used apart from any group.
  const KernelGraph& graphOfKernel(KernelId kernel) const { return graphs_[kernel]; }
  NodeId addNode(KernelId kernel, std::string_view key) {
    return expander_.intern(graphs_[kernel], key);
  }
  void expand(KernelId kernel, NodeId node, BudgetWatch& watch = BudgetWatch::none()) {
    expander_.expand(reduction_.kernels[kernel], graphs_[kernel], node, watch);
  }
  /// Starts from another search's graph of a kernel that runs alike in both. Nothing may have
  /// entered it yet.
  void copyGraphFrom(const StateSpace& other, KernelId kernel) {
    graphs_[kernel] = other.graphs_[kernel];
    usage_ = usage_ + SearchUsage{graphs_[kernel].graph.size(), graphs_[kernel].bytes};
  }
  ParallelExpander& parallelExpander() { return parallelExpander_; }

  /// The key is a region and then the values of its context.
  std::optional<GroupId> findGroup(std::string_view key) const { return contexts_.find(key); }
  /// The arrival at which a game with these values enters a region, if it has been found.
  std::optional<ArrivalId> findArrival(RegionId region, const Word* slots, KeyWriter& writer) const;
  /// The arrival that a leaving node leads to, which is added if it is new.
  ArrivalId enter(StateId leaving) {
    const Successor successor = successorOf(leaving);
    return {successor.group,
            enterAt(*groupsById_[successor.group], successor.entry, leaving.group)};
  }
  /// The same for all of a bundle's exits, mostly in constant time. None of them leads to a later
  /// arrival than the result.
  ArrivalId enter(GroupId from, Departures::Bundle& bundle);
  /// Looks up on the queue's threads where the exits lead, so that they are quick to take. The
  /// group must have an exit table.
  void cacheExits(GroupId group, std::span<const NodeId> exits, JobQueue& queue);
  /// It adds the groups that the exits lead to, so all its bundles must then be entered.
  Departures departuresOf(GroupId group, std::span<const NodeId> exits);

  /// Like `enter`, but returns nothing instead of adding an arrival.
  std::optional<ArrivalId> follow(StateId leaving, Cursor& cursor) const {
    if (cursor.group_ != leaving.group) select(leaving.group, cursor);
    std::optional<Successor> successor = cursor.successors_.find(exitOf(leaving, cursor));
    if (!successor) successor = findSuccessorOf(leaving, cursor);
    return successor ? arrivalOf(*successor) : std::nullopt;
  }
  std::optional<ArrivalId> follow(StateId leaving) { return follow(leaving, readingCursor_); }

  /// Groups that have the same one leave alike: an exit leads each to the same entry, and exits
  /// that lead one of them to the same group do so for all. A small group may have none.
  std::optional<std::uint32_t> exitTableOf(GroupId group, Cursor& cursor) const {
    if (cursor.group_ != group) select(group, cursor);
    return cursor.successors_.isOpen() ? std::optional(cursor.successors_.table()) : std::nullopt;
  }
  /// The same, but a table is added if the group is large enough for one.
  std::optional<std::uint32_t> addExitTable(GroupId group);

  /// The arrival for a node at which the group has been entered, and the reverse.
  ArrivalId arrivalAt(StateId entry) const;
  StateId stateOf(ArrivalId id) const {
    return {id.group, graphOf(id.group).entries[groups_[id.group].arrivals.entries()[id.arrival]]};
  }
  /// The group from which an arrival was first reached.
  GroupId sourceOf(ArrivalId id) const;
  /// The slots' values at a leaving node. They are valid until the next non-const call.
  std::span<const Word> unpack(StateId leaving);
  /// The same, but only the values of the group's context.
  std::span<const Word> unpackContext(GroupId group) {
    select(group, readingCursor_);
    return readingCursor_.slots_;
  }

 private:
  using Successor = SuccessorCache::Successor;

  static constexpr std::size_t kBytesOfChance = 17;

  static std::uint32_t exitOf(StateId leaving, const Cursor& cursor) {
    return cursor.graph_->ranks[leaving.node];
  }
  std::optional<ArrivalId> arrivalOf(Successor successor) const {
    const auto arrival = groupsById_[successor.group]->arrivals.indexOf(successor.entry);
    return arrival ? std::optional(ArrivalId{successor.group, *arrival}) : std::nullopt;
  }
  Successor successorOf(StateId leaving) {
    if (addingCursor_.group_ != leaving.group) selectForAdding(leaving.group);
    const std::optional<Successor> known =
        addingCursor_.successors_.find(exitOf(leaving, addingCursor_));
    return known ? *known : addSuccessorOf(leaving);
  }
  /// The index of the arrival, which is added if it is new.
  std::uint32_t enterAt(StateGroup& group, std::uint32_t entry, GroupId from) {
    if (const std::optional<std::uint32_t> known = group.arrivals.indexOf(entry)) return *known;
    if (group.sources.empty() || group.sources.back().group != from) addSource(group, from);
    arrivalStore_.add(group.arrivals, entry);
    ++usage_.states;
    usage_.bytes += kBytesOfChance;
    return group.arrivals.size() - 1;
  }

  [[gnu::noinline]] void addSource(StateGroup& group, GroupId from);
  void select(GroupId group, Cursor& cursor) const;
  [[gnu::noinline]] void selectForAdding(GroupId group);
  /// Unpacks the node into the cursor, and returns the region that it leads to.
  RegionId destinationOf(StateId leaving, Cursor& cursor) const;
  /// These three take the values in the adding cursor.
  GroupId addGroup(RegionId region);
  std::uint32_t addEntry(RegionId region);
  Successor addEntryInto(RegionId region) { return {addGroup(region), addEntry(region)}; }
  [[gnu::noinline]] Successor addSuccessorOf(StateId leaving);
  /// `kUncached` if the cache has the exit already, or if its target or its entry is new.
  SuccessorCache::CachedExit lookUpExit(StateId leaving, Cursor& cursor) const;
  std::optional<Successor> findSuccessorOf(StateId leaving, Cursor& cursor) const;
  std::optional<Successor> findEntry(RegionId region, const Word* slots, KeyWriter& writer) const;
  std::string_view contextKey(RegionId region, const Word* slots, KeyWriter& writer) const;
  std::string_view entryKey(RegionId region, const Word* slots, KeyWriter& writer) const;

  const Reduction& reduction_;
  GraphExpander expander_;
  std::vector<KernelGraph> graphs_;
  ParallelExpander parallelExpander_;
  std::deque<StateGroup> groups_;
  /// For the inner loops, where a deque is slow to index.
  std::vector<StateGroup*> groupsById_;
  ArrivalStore arrivalStore_;
  /// Each group's region and context. The key's id is the group's id.
  KeyTable contexts_;
  SuccessorCache successorCache_;

  Cursor addingCursor_{reduction_};
  Cursor readingCursor_{reduction_};
  /// By worker.
  std::vector<std::optional<Cursor>> cursorsOfJobs_;
  /// That of the groups and their arrivals.
  SearchUsage usage_;
};

}  // namespace ff::analysis
