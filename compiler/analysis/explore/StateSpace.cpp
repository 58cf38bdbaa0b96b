#include "compiler/analysis/explore/StateSpace.h"

namespace ff::analysis {
namespace {

// What each thing costs at its peak, with the slack of its containers and its share of solving.
constexpr std::size_t kNodeBytes = 110;
constexpr std::size_t kEdgeBytes = 24;
constexpr std::size_t kArrivalBytes = 46;
constexpr std::size_t kGroupBytes = 320;
constexpr std::size_t kCopiesOfKey = 3;

}  // namespace

StateSpace::StateSpace(const Book& book, const Reduction& reduction, TextPool texts)
    : reduction_(reduction),
      runner_(book, reduction, std::move(texts)),
      graphs_(reduction.kernels.size()),
      slots_(reduction.slots) {
  add(kSetup, 0);
}

NodeId StateSpace::intern(KernelGraph& graph, std::string_view key) {
  const NodeId id = graph.keys.intern(key);
  if (id == graph.spots.size()) {
    graph.graph.addLeaf();
    graph.spots.push_back(Spot::ofTag(KeyReader(key).take()));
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
  bytes_ += kEdgeBytes * graph.graph.targetsOf(point.node).size();
}

std::span<const Word> StateSpace::unpack(Point leaving) {
  if (unpacked_ != leaving.group) {
    KeyReader rest(rests_[leaving.group]);
    rest.takeInto(reduction_.passages[rest.take()].rest, slots_.data());
    unpacked_ = leaving.group;
  }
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

Entered StateSpace::enter(Point leaving) { return add(destinationOf(leaving), leaving.group); }

Entered StateSpace::add(PassageId passage, GroupId from) {
  const GroupId id = rests_.intern(restKey(passage));
  if (id == groups_.size()) {
    groups_.push_back({passage});
    bytes_ += kGroupBytes + (kCopiesOfKey * writer_.key().size());
  }
  Group& group = groups_[id];
  const NodeId node = intern(graphs_[reduction_.passages[passage].kernel], entryKey(passage));
  const auto [entry, isNew] = group.arrivalOf.try_emplace(node, group.arrivals.size());
  if (isNew) {
    group.arrivals.push_back({node, from});
    ++states_;
    bytes_ += kArrivalBytes;
  }
  return {id, entry->second};
}

std::optional<Entered> StateSpace::follow(Point leaving) {
  const PassageId passage = destinationOf(leaving);
  const std::optional<GroupId> group = rests_.find(restKey(passage));
  if (!group) return std::nullopt;
  const std::optional<NodeId> node = graphOf(*group).keys.find(entryKey(passage));
  const auto& arrivalOf = groups_[*group].arrivalOf;
  const auto arrival = node ? arrivalOf.find(*node) : arrivalOf.end();
  return arrival != arrivalOf.end() ? std::optional(Entered{*group, arrival->second})
                                    : std::nullopt;
}

}  // namespace ff::analysis
