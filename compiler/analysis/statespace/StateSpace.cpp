#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {
namespace {

// The peak memory of each object, including its containers' slack and its share of solving.
constexpr std::size_t kNodeBytes = 120;
constexpr std::size_t kEdgeBytes = 24;
constexpr std::size_t kArrivalBytes = 46;
constexpr std::size_t kGroupBytes = 350;
constexpr std::size_t kCopiesOfKey = 3;
/// A smaller group has too few exits for the successor cache to save any work.
constexpr std::size_t kLeastArrivalsToCache = 8;

/// A chance that is too small for a double still decides a roll that can be tried for ever. So an
/// edge of this weight, to an unknown state, stands for all that may have been lost.
constexpr double kLostWeight = 1e-270;

bool mayHaveUnderflowed(const DecisionGraph::Edge& edge) {
  constexpr double kLeastAccurateWeight = 1e-280;
  return edge.weight < kLeastAccurateWeight;
}

}  // namespace

StateSpace::StateSpace(const Book& book, const Reduction& reduction, TextPool texts)
    : reduction_(reduction),
      runner_(book, reduction, std::move(texts)),
      graphs_(reduction.kernels.size()),
      successorCache_(reduction),
      slots_(reduction.slots) {
  addArrival(addEntryInto(kSetup), 0);
}

NodeId StateSpace::intern(KernelGraph& graph, std::string_view key) {
  const NodeId id = graph.keys.intern(key);
  if (id == graph.controls.size()) {
    graph.graph.addLeaf();
    const ControlState control =
        graph.controls.emplace_back(ControlState::ofTag(KeyReader(key).take()));
    const bool isExit = control.role != ControlState::Role::Waiting;
    std::vector<NodeId>& ranked = isExit ? graph.exits : graph.entries;
    graph.ranks.push_back(ranked.size());
    if (isExit || control.tag() == ControlState().tag()) ranked.push_back(id);
    if (!isExit) ++graph.unexpanded;
    ++states_;
    bytes_ += kNodeBytes + (kCopiesOfKey * key.size());
  }
  return id;
}

void StateSpace::expand(KernelId kernel, NodeId node, BudgetWatch& watch) {
  KernelGraph& graph = graphs_[kernel];
  edges_.clear();
  const std::size_t earlierCombinations = runner_.rolls().combinationsRun();
  const DecisionGraph::Kind kind = runner_.forEachTransition(
      reduction_.kernels[kernel], graph.keys[node], [&](const Transition& transition) {
        watch.spend(1 + transition.steps);
        ++transitions_;
        // Neighbouring totals of a roll usually lead to the same state.
        if (!edges_.empty() && graph.keys[edges_.back().target] == transition.key) {
          edges_.back().weight += transition.weight;
        } else {
          edges_.push_back({intern(graph, transition.key), transition.weight});
        }
      });
  if (kind == DecisionGraph::Kind::Chance && std::ranges::any_of(edges_, mayHaveUnderflowed)) {
    const ControlState unknown{ControlState::Role::Unknown, graph.controls[node].site};
    edges_.push_back({intern(graph, writer_.start(unknown.tag()).key()), kLostWeight});
  }
  graph.graph.connect(node, kind, edges_);
  --graph.unexpanded;
  bytes_ += kEdgeBytes * graph.graph.targetsOf(node).size();
  watch.spend(runner_.rolls().combinationsRun() - earlierCombinations);
}

void StateSpace::selectGroup(GroupId group) {
  KeyReader context(contexts_[group]);
  const RegionId region = context.take();
  context.takeInto(reduction_.regions[region].context, slots_.data());
  if (groups_[group].arrivals.size() >= kLeastArrivalsToCache) {
    successorCache_.select(region, slots_.data());
  } else {
    successorCache_.deselect();
  }
  selected_ = group;
  selectedGraph_ = &graphOf(group);
}

std::span<const Word> StateSpace::unpack(StateId leaving) {
  if (selected_ != leaving.group) selectGroup(leaving.group);
  KeyReader own(graphOf(leaving.group).keys[leaving.node]);
  own.takeInto(kernelOf(leaving.group).sites[ControlState::ofTag(own.take()).site].fields,
               slots_.data());
  return slots_;
}

RegionId StateSpace::destinationOf(StateId leaving) {
  unpack(leaving);
  return regionAfter(regionOf(leaving.group), kernelOf(leaving.group), controlOf(leaving).site,
                     slots_.data());
}

std::string_view StateSpace::contextKey(RegionId region, const Word* slots) {
  return writer_.start(region).add(reduction_.regions[region].context, slots).key();
}

std::string_view StateSpace::entryKey(RegionId region, const Word* slots) {
  const Kernel& kernel = reduction_.kernels[reduction_.regions[region].kernel];
  return writer_.start(ControlState().tag()).add(kernel.sites.front().fields, slots).key();
}

SuccessorCache::Successor StateSpace::addEntryInto(RegionId region) {
  const GroupId group = contexts_.intern(contextKey(region, slots_.data()));
  if (group == groups_.size()) {
    groups_.push_back({region});
    bytes_ += kGroupBytes + (kCopiesOfKey * writer_.key().size());
  }
  KernelGraph& graph = graphs_[reduction_.regions[region].kernel];
  const NodeId node = intern(graph, entryKey(region, slots_.data()));
  return {group, graph.ranks[node]};
}

SuccessorCache::Successor StateSpace::addSuccessorOf(StateId leaving) {
  const RegionId region = destinationOf(leaving);
  const SuccessorCache::Successor successor = addEntryInto(region);
  successorCache_.remember(exitOf(leaving), slots_.data(), region, successor);
  return successor;
}

std::optional<SuccessorCache::Successor> StateSpace::findEntry(RegionId region, const Word* slots) {
  const std::optional<GroupId> group = contexts_.find(contextKey(region, slots));
  const std::optional<NodeId> node =
      group ? graphOf(*group).keys.find(entryKey(region, slots)) : std::nullopt;
  if (!node) return std::nullopt;
  return SuccessorCache::Successor{*group, graphOf(*group).ranks[*node]};
}

std::optional<SuccessorCache::Successor> StateSpace::findSuccessorOf(StateId leaving) {
  const RegionId region = destinationOf(leaving);
  const std::optional<SuccessorCache::Successor> successor = findEntry(region, slots_.data());
  if (successor) successorCache_.remember(exitOf(leaving), slots_.data(), region, *successor);
  return successor;
}

std::optional<ArrivalId> StateSpace::findArrival(RegionId region, const Word* slots) {
  const std::optional<SuccessorCache::Successor> entry = findEntry(region, slots);
  const std::uint32_t* arrival =
      entry ? groups_[entry->group].arrivalOf.find(entry->entry) : nullptr;
  if (arrival == nullptr) return std::nullopt;
  return ArrivalId{entry->group, *arrival};
}

ArrivalId StateSpace::addArrival(SuccessorCache::Successor successor, GroupId from) {
  StateGroup& group = groups_[successor.group];
  const auto arrival = static_cast<std::uint32_t>(group.arrivals.size());
  group.arrivalOf.add(successor.entry, arrival);
  group.arrivals.push_back({graphOf(successor.group).entries[successor.entry], from});
  ++states_;
  bytes_ += kArrivalBytes;
  return {successor.group, arrival};
}

ArrivalId StateSpace::arrivalAt(StateId entry) const {
  const std::uint32_t rank = graphOf(entry.group).ranks[entry.node];
  return {entry.group, *groups_[entry.group].arrivalOf.find(rank)};
}

}  // namespace ff::analysis
