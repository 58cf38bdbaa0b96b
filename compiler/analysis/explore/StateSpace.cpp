#include "compiler/analysis/explore/StateSpace.h"

namespace ff::analysis {
namespace {

// What each thing costs at its peak, with the slack of its containers and its share of solving.
constexpr std::size_t kNodeBytes = 120;
constexpr std::size_t kEdgeBytes = 24;
constexpr std::size_t kArrivalBytes = 46;
constexpr std::size_t kGroupBytes = 350;
constexpr std::size_t kCopiesOfKey = 3;
/// A smaller group has too few exits for doors to save it any work.
constexpr std::size_t kLeastArrivalsForDoors = 8;

}  // namespace

StateSpace::StateSpace(const Book& book, const Reduction& reduction, TextPool texts)
    : reduction_(reduction),
      runner_(book, reduction, std::move(texts)),
      graphs_(reduction.kernels.size()),
      doors_(reduction),
      slots_(reduction.slots) {
  addArrival(addWayInto(kSetup), 0);
}

NodeId StateSpace::intern(KernelGraph& graph, std::string_view key) {
  const NodeId id = graph.keys.intern(key);
  if (id == graph.spots.size()) {
    graph.graph.addLeaf();
    const Spot spot = graph.spots.emplace_back(Spot::ofTag(KeyReader(key).take()));
    const bool isExit = spot.role != Spot::Role::Waiting;
    std::vector<NodeId>& ranked = isExit ? graph.exits : graph.entries;
    graph.ranks.push_back(ranked.size());
    if (isExit || spot.tag() == Spot().tag()) ranked.push_back(id);
    if (!isExit) ++graph.unexpanded;
    ++states_;
    bytes_ += kNodeBytes + (kCopiesOfKey * key.size());
  }
  return id;
}

void StateSpace::expand(Point point) {
  KernelGraph& graph = graphs_[passageOf(point.group).kernel];
  edges_.clear();
  const Graph::Kind kind =
      runner_.forEachMove(kernelOf(point.group), graph.keys[point.node], [&](const Move& move) {
        ++moves_;
        // Neighbouring totals of a roll mostly come to the same.
        if (!edges_.empty() && graph.keys[edges_.back().target] == move.key) {
          edges_.back().weight += move.weight;
        } else {
          edges_.push_back({intern(graph, move.key), move.weight});
        }
      });
  graph.graph.connect(point.node, kind, edges_);
  --graph.unexpanded;
  bytes_ += kEdgeBytes * graph.graph.targetsOf(point.node).size();
}

void StateSpace::turnTo(GroupId group) {
  KeyReader rest(rests_[group]);
  const PassageId passage = rest.take();
  rest.takeInto(reduction_.passages[passage].rest, slots_.data());
  if (groups_[group].arrivals.size() >= kLeastArrivalsForDoors) {
    doors_.open(passage, slots_.data());
  } else {
    doors_.close();
  }
  atHand_ = group;
  graphAtHand_ = &graphOf(group);
}

std::span<const Word> StateSpace::unpack(Point leaving) {
  if (atHand_ != leaving.group) turnTo(leaving.group);
  KeyReader own(graphOf(leaving.group).keys[leaving.node]);
  own.takeInto(kernelOf(leaving.group).sites[Spot::ofTag(own.take()).site].fields, slots_.data());
  return slots_;
}

PassageId StateSpace::destinationOf(Point leaving) {
  unpack(leaving);
  const PassageId lead = passageOf(leaving.group).leads[spotOf(leaving).site];
  return lead != kComputed ? lead : slots_[siteOf(leaving).operands[0]];
}

std::string_view StateSpace::restKey(PassageId passage) {
  return writer_.start(passage).add(reduction_.passages[passage].rest, slots_.data()).key();
}

std::string_view StateSpace::entryKey(PassageId passage) {
  const Kernel& kernel = reduction_.kernels[reduction_.passages[passage].kernel];
  return writer_.start(Spot().tag()).add(kernel.sites.front().fields, slots_.data()).key();
}

Doors::Way StateSpace::addWayInto(PassageId passage) {
  const GroupId group = rests_.intern(restKey(passage));
  if (group == groups_.size()) {
    groups_.push_back({passage});
    bytes_ += kGroupBytes + (kCopiesOfKey * writer_.key().size());
  }
  KernelGraph& graph = graphs_[reduction_.passages[passage].kernel];
  const NodeId node = intern(graph, entryKey(passage));
  return {group, graph.ranks[node]};
}

Doors::Way StateSpace::addWayFrom(Point leaving) {
  const PassageId passage = destinationOf(leaving);
  const Doors::Way way = addWayInto(passage);
  doors_.remember(exitOf(leaving), slots_.data(), passage, way);
  return way;
}

std::optional<Doors::Way> StateSpace::findWayFrom(Point leaving) {
  const PassageId passage = destinationOf(leaving);
  const std::optional<GroupId> group = rests_.find(restKey(passage));
  const std::optional<NodeId> node =
      group ? graphOf(*group).keys.find(entryKey(passage)) : std::nullopt;
  if (!node) return std::nullopt;
  const Doors::Way way{*group, graphOf(*group).ranks[*node]};
  doors_.remember(exitOf(leaving), slots_.data(), passage, way);
  return way;
}

Entered StateSpace::addArrival(Doors::Way way, GroupId from) {
  Group& group = groups_[way.group];
  const auto arrival = static_cast<std::uint32_t>(group.arrivals.size());
  group.arrivalOf.add(way.entry, arrival);
  group.arrivals.push_back({graphOf(way.group).entries[way.entry], from});
  ++states_;
  bytes_ += kArrivalBytes;
  return {way.group, arrival};
}

Entered StateSpace::enteredAt(Point entry) const {
  const std::uint32_t rank = graphOf(entry.group).ranks[entry.node];
  return {entry.group, *groups_[entry.group].arrivalOf.find(rank)};
}

}  // namespace ff::analysis
