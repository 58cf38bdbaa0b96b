#include "compiler/analysis/explore/Path.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// Adds to `backwards` a shortest way to a wanted node, from the earliest arrival that has one.
/// Gives that arrival.
Entered traceBack(StateSpace& space, GroupId group, const std::function<bool(NodeId)>& isWanted,
                  Path& backwards) {
  const Graph& graph = space.graphOf(group).graph;
  absl::flat_hash_map<NodeId, NodeId> previous;
  for (std::uint32_t arrival = 0;; ++arrival) {
    const NodeId start = space.groups()[group].arrivals.at(arrival).node;
    for (std::deque<NodeId> queue = {start}; !queue.empty(); queue.pop_front()) {
      NodeId node = queue.front();
      if (isWanted(node)) {
        for (; node != start; node = previous.at(node)) backwards.push_back({group, node});
        backwards.push_back({group, start});
        return {group, arrival};
      }
      for (const NodeId target : graph.targetsOf(node)) {
        if (previous.try_emplace(target, node).second) queue.push_back(target);
      }
    }
  }
}

}  // namespace

Path pathTo(StateSpace& space, Point end) {
  Path path;
  Entered entered =
      traceBack(space, end.group, [&](NodeId node) { return node == end.node; }, path);
  while (entered.group != 0) {
    const GroupId from = space.groups()[entered.group].arrivals[entered.arrival].from;
    const auto leadsOn = [&](NodeId node) {
      return space.spotOf({from, node}).role == Spot::Role::Leaving &&
             space.follow({from, node}) == entered;
    };
    entered = traceBack(space, from, leadsOn, path);
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<Turn> turnsAlong(StateSpace& space, const Path& path) {
  std::vector<Turn> turns;
  for (std::size_t index = 0; index + 1 < path.size(); ++index) {
    const auto [group, node] = path[index];
    if (space.spotOf(path[index]).role != Spot::Role::Waiting) continue;
    const KeyTable& keys = space.graphOf(group).keys;
    std::vector<Decision> likeliest;
    double highest = -1;
    space.runner().forEachMove(space.kernelOf(group), keys[node], [&](const Move& move) {
      if (move.weight <= highest || move.key != keys[path[index + 1].node]) return;
      highest = move.weight;
      likeliest.assign(move.decisions.begin(), move.decisions.end());
    });

    const Passage& passage = space.passageOf(group);
    const Flow& flow = space.reduction().flows[passage.section];
    for (const auto& [site, value] : likeliest) {
      turns.push_back(
          {flow.steps[passage.steps[site]].address, flow.callsAbove(passage.steps[site]), value});
    }
  }
  return turns;
}

}  // namespace ff::analysis
