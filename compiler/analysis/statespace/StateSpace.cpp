#include "compiler/analysis/statespace/StateSpace.h"

#include "compiler/analysis/slice/Jobs.h"

namespace ff::analysis {
namespace {

// The peak memory of each object, including its containers' slack and its share of solving.
constexpr std::size_t kGroupBytes = 350;
constexpr std::size_t kSourceBytes = 20;
constexpr std::size_t kCopiesOfContext = 2;
/// A smaller group has too few exits for the successor cache to save any work.
constexpr std::size_t kLeastArrivalsToCache = 8;
constexpr std::size_t kLanes = 8;

}  // namespace

StateSpace::StateSpace(const Book& book, const Reduction& reduction, TextPool texts,
                       const State* start)
    : book_(book),
      reduction_(reduction),
      expander_(book, reduction, std::move(texts)),
      graphs_(reduction.kernels.size()),
      successorCache_(reduction) {
  addBytes(reduction.bytes);
  if (start != nullptr) std::ranges::copy(start->slots, addingCursor_.slots_.begin());
  const Successor first = addEntryInto(start != nullptr ? start->section : kSetup);
  addArrival(groups_[first.group], first.entry, 0);
}

void StateSpace::expandAll(std::span<const KernelId> kernels, SearchUsage allowance,
                           std::size_t maxNodes, const SearchBudget& budget) {
  struct Share {
    GraphExpander* lane = nullptr;
    std::vector<KernelId> kernels;
    std::size_t unexpanded = 0;
  };
  while (lanes_.size() < kLanes) lanes_.emplace_back(book_, reduction_, runner().texts());
  std::vector<Share> shares;
  shares.reserve(lanes_.size());
  for (GraphExpander& lane : lanes_) shares.push_back({&lane});
  for (const KernelId kernel : kernels) {
    shares[kernel % kLanes].kernels.push_back(kernel);
    shares[kernel % kLanes].unexpanded += graphs_[kernel].unexpanded;
  }
  std::erase_if(shares, [](const Share& share) { return share.unexpanded == 0; });
  std::ranges::stable_sort(shares, std::greater(), &Share::unexpanded);

  const std::size_t parts = shares.size();
  try {
    runJobs(budget, parts, [&](const Job& job) {
      GraphExpander& lane = *shares[job.index].lane;
      const SearchUsage limit =
          lane.usage() + SearchUsage{allowance.states / parts, allowance.bytes / parts,
                                     allowance.transitions / parts};
      BudgetWatch watch(job.budget);
      for (const KernelId kernel : shares[job.index].kernels) {
        KernelGraph& graph = graphs_[kernel];
        lane.expandAll(reduction_.kernels[kernel], graph, limit, graph.graph.size() + maxNodes,
                       watch);
      }
    });
  } catch (const BudgetSpent&) {
    collectFromLanes();
    throw;
  }
  collectFromLanes();
}

void StateSpace::collectFromLanes() {
  usageOfLanes_ = {};
  for (GraphExpander& lane : lanes_) {
    usageOfLanes_ = usageOfLanes_ + lane.usage();
    runner().addObservationsOf(lane.runner());
  }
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

std::optional<ArrivalId> StateSpace::findArrival(RegionId region, const Word* slots) {
  const std::optional<Successor> entry = findEntry(region, slots, readingCursor_.writer_);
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
