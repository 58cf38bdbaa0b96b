#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {
namespace {

// The peak memory of each object, including its containers' slack and its share of solving.
constexpr std::size_t kGroupBytes = 350;
constexpr std::size_t kSourceBytes = 20;
constexpr std::size_t kCopiesOfContext = 2;
/// A smaller group has too few exits for the successor cache to save any work.
constexpr std::size_t kLeastArrivalsToCache = 8;

}  // namespace

StateSpace::StateSpace(const Book& book, const Reduction& reduction, TextPool texts,
                       const State* start)
    : reduction_(reduction),
      expander_(book, reduction, std::move(texts)),
      graphs_(reduction.kernels.size()),
      parallelExpander_(book, reduction, graphs_, expander_.runner()),
      successorCache_(reduction) {
  addBytes(reduction.bytes);
  if (start != nullptr) std::ranges::copy(start->slots, addingCursor_.slots_.begin());
  const Successor first = addEntryInto(start != nullptr ? start->section : kSetup);
  enterAt(groups_[first.group], first.entry, 0);
}

void StateSpace::select(GroupId group, Cursor& cursor) const {
  KeyReader context(contexts_[group]);
  const RegionId region = context.take();
  context.takeInto(reduction_.regions[region].context, cursor.slots_.data());
  successorCache_.open(cursor.successors_, region, cursor.slots_.data());
  cursor.group_ = group;
  cursor.graph_ = &graphOf(group);
}

void StateSpace::selectForAdding(GroupId group) {
  select(group, addingCursor_);
  if (addingCursor_.successors_.isOpen() || groups_[group].arrivals.size() < kLeastArrivalsToCache)
    return;
  successorCache_.addTable(groups_[group].region, addingCursor_.slots_.data());
  successorCache_.open(addingCursor_.successors_, groups_[group].region,
                       addingCursor_.slots_.data());
}

std::span<const Word> StateSpace::unpack(StateId leaving) {
  if (readingCursor_.group_ != leaving.group) select(leaving.group, readingCursor_);
  destinationOf(leaving, readingCursor_);
  return readingCursor_.slots_;
}

RegionId StateSpace::destinationOf(StateId leaving, Cursor& cursor) const {
  const Region& region = regionOf(leaving.group);
  const Kernel& kernel = reduction_.kernels[region.kernel];
  KeyReader own(cursor.graph_->keys[leaving.node]);
  const SiteId site = ControlState::ofTag(own.take()).site;
  own.takeInto(kernel.sites[site].fields, cursor.slots_.data());
  return regionAfter(region, kernel, site, cursor.slots_.data());
}

std::string_view StateSpace::contextKey(RegionId region, const Word* slots,
                                        KeyWriter& writer) const {
  return writer.start(region).add(reduction_.regions[region].context, slots).key();
}

std::string_view StateSpace::entryKey(RegionId region, const Word* slots, KeyWriter& writer) const {
  const Kernel& kernel = reduction_.kernels[reduction_.regions[region].kernel];
  return writer.start(ControlState().tag()).add(kernel.sites.front().fields, slots).key();
}

GroupId StateSpace::addGroup(RegionId region) {
  const std::string_view key =
      contextKey(region, addingCursor_.slots_.data(), addingCursor_.writer_);
  const GroupId group = contexts_.intern(key);
  if (group == groupsById_.size()) {
    groupsById_.push_back(&groups_.emplace_back(StateGroup{region, arrivalStore_.none()}));
    usage_.bytes += kGroupBytes + (kCopiesOfContext * key.size());
  }
  return group;
}

std::uint32_t StateSpace::addEntry(RegionId region) {
  KernelGraph& graph = graphs_[reduction_.regions[region].kernel];
  const NodeId node =
      expander_.intern(graph, entryKey(region, addingCursor_.slots_.data(), addingCursor_.writer_));
  return graph.ranks[node];
}

StateSpace::Successor StateSpace::addSuccessorOf(StateId leaving) {
  const RegionId region = destinationOf(leaving, addingCursor_);
  SuccessorCache::View& view = addingCursor_.successors_;
  if (!view.isOpen()) return addEntryInto(region);
  const std::uint32_t target = successorCache_.targetOf(view, region, addingCursor_.slots_.data());
  const std::optional<GroupId> known = view.groupAt(target);
  const Successor successor{known ? *known : addGroup(region), addEntry(region)};
  successorCache_.remember(view, exitOf(leaving, addingCursor_), target, successor);
  return successor;
}

std::optional<std::uint32_t> StateSpace::addExitTable(GroupId group) {
  if (addingCursor_.group_ != group) selectForAdding(group);
  return exitTableOf(group, addingCursor_);
}

void StateSpace::cacheExits(GroupId group, std::span<const NodeId> exits, JobQueue& queue) {
  constexpr std::size_t kExitsPerJob = 500;
  const std::size_t jobs = exits.size() / kExitsPerJob;
  if (jobs < 2) return;
  cursorsOfJobs_.resize(queue.workers());
  std::vector<SuccessorCache::CachedExit> found(exits.size());
  queue.run(jobs, [&](const Job& job) {
    std::optional<Cursor>& cursor = cursorsOfJobs_[job.worker];
    if (!cursor) cursor.emplace(reduction_);
    select(group, *cursor);
    const std::size_t size = (exits.size() + jobs - 1) / jobs;
    const std::size_t end = std::min(size * (job.index + 1), exits.size());
    for (std::size_t index = size * job.index; index < end; ++index)
      found[index] = lookUpExit({group, exits[index]}, *cursor);
  });
  if (addingCursor_.group_ != group) select(group, addingCursor_);
  for (std::size_t index = 0; index < exits.size(); ++index) {
    if (found[index] == SuccessorCache::kUncached) continue;
    successorCache_.add(addingCursor_.successors_, exitOf({group, exits[index]}, addingCursor_),
                        found[index]);
  }
}

SuccessorCache::CachedExit StateSpace::lookUpExit(StateId leaving, Cursor& cursor) const {
  if (cursor.graph_->controls[leaving.node].role != ControlState::Role::Leaving ||
      cursor.successors_.has(exitOf(leaving, cursor)))
    return SuccessorCache::kUncached;
  const RegionId region = destinationOf(leaving, cursor);
  const Word* slots = cursor.slots_.data();
  const std::optional<std::uint32_t> target =
      successorCache_.findTarget(cursor.successors_, region, slots);
  const KernelGraph& graph = graphs_[reduction_.regions[region].kernel];
  const std::optional<NodeId> node =
      target ? graph.keys.find(entryKey(region, slots, cursor.writer_)) : std::nullopt;
  if (!node) return SuccessorCache::kUncached;
  return {*target, graph.ranks[*node]};
}

[[gnu::flatten]] Departures StateSpace::departuresOf(GroupId group, std::span<const NodeId> exits) {
  Departures departures;
  absl::flat_hash_map<GroupId, std::size_t> indexes;
  const KernelGraph& graph = graphOf(group);
  for (const NodeId exit : exits) {
    if (graph.controls[exit].role != ControlState::Role::Leaving) {
      departures.ends.push_back(exit);
      continue;
    }
    const Successor successor = successorOf({group, exit});
    const auto [index, isNew] = indexes.try_emplace(successor.group, indexes.size());
    if (isNew) departures.bundles.push_back({exit});
    departures.bundles[index->second].entries.push_back(successor.entry);
  }
  return departures;
}

ArrivalId StateSpace::enter(GroupId from, Departures::Bundle& bundle) {
  const GroupId id = successorOf({from, bundle.firstExit}).group;
  StateGroup& group = *groupsById_[id];
  const bool isFirst = group.arrivals.size() == 0;
  if (isFirst && bundle.alone) {
    addSource(group, from);
    group.arrivals = *bundle.alone;
    usage_ = usage_ + SearchUsage{group.arrivals.size(), kBytesOfChance * group.arrivals.size()};
  } else if (group.arrivals.size() < graphOf(id).entries.size()) {
    std::uint32_t last = 0;
    for (const std::uint32_t entry : bundle.entries)
      last = std::max(last, enterAt(group, entry, from));
    if (isFirst) bundle.alone = group.arrivals;
    return {id, last};
  }
  return {id, group.arrivals.size() - 1};
}

std::optional<StateSpace::Successor> StateSpace::findEntry(RegionId region, const Word* slots,
                                                           KeyWriter& writer) const {
  const std::optional<GroupId> group = contexts_.find(contextKey(region, slots, writer));
  const KernelGraph& graph = graphs_[reduction_.regions[region].kernel];
  const std::optional<NodeId> node =
      group ? graph.keys.find(entryKey(region, slots, writer)) : std::nullopt;
  if (!node) return std::nullopt;
  return Successor{*group, graph.ranks[*node]};
}

std::optional<StateSpace::Successor> StateSpace::findSuccessorOf(StateId leaving,
                                                                 Cursor& cursor) const {
  const RegionId region = destinationOf(leaving, cursor);
  const std::optional<Successor> successor =
      findEntry(region, cursor.slots_.data(), cursor.writer_);
  if (successor) cursor.successors_.learn(exitOf(leaving, cursor), successor->group);
  return successor;
}

std::optional<ArrivalId> StateSpace::findArrival(RegionId region, const Word* slots,
                                                 KeyWriter& writer) const {
  const std::optional<Successor> entry = findEntry(region, slots, writer);
  return entry ? arrivalOf(*entry) : std::nullopt;
}

void StateSpace::addSource(StateGroup& group, GroupId from) {
  group.sources.push_back({group.arrivals.size(), from});
  usage_.bytes += kSourceBytes;
}

ArrivalId StateSpace::arrivalAt(StateId entry) const {
  return arrivalOf({entry.group, graphOf(entry.group).ranks[entry.node]}).value();
}

GroupId StateSpace::sourceOf(ArrivalId id) const {
  const auto* const later = std::ranges::upper_bound(groups_[id.group].sources, id.arrival, {},
                                                     &StateGroup::Source::firstArrival);
  return std::prev(later)->group;
}

}  // namespace ff::analysis
