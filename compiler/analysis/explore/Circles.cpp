#include "compiler/analysis/explore/Circles.h"

namespace ff::analysis {

Components circlesOf(StateSpace& space) {
  return {space.groups().size(),
          [&](GroupId id) { return std::span(space.groups()[id].successors); }};
}

Components circlesOf(const Reduction& reduction) {
  return {reduction.passages.size(),
          [&](PassageId id) { return std::span(reduction.passages[id].successors); }};
}

bool goesRound(StateSpace& space, std::span<const GroupId> circle) {
  return circle.size() > 1 ||
         std::ranges::count(space.groups()[circle.front()].successors, circle.front()) > 0;
}

std::size_t bytesToFlatten(StateSpace& space, std::span<const GroupId> circle) {
  constexpr std::size_t kNodeBytes = 170;
  std::size_t nodes = 0;
  for (const GroupId id : circle)
    nodes += std::max(space.groups()[id].reach, space.groups()[id].arrivals.size());
  return nodes * kNodeBytes;
}

Flattened flatten(StateSpace& space, std::span<const GroupId> groups) {
  Flattened flat;
  absl::flat_hash_map<std::pair<GroupId, NodeId>, NodeId> ids;
  const auto idOf = [&](Point point) {
    const auto [entry, isNew] = ids.try_emplace({point.group, point.node}, flat.graph.size());
    if (isNew) {
      flat.graph.addLeaf();
      flat.points.push_back(point);
    }
    return entry->second;
  };
  for (const GroupId group : groups) {
    for (const Group::Arrival& arrival : space.groups()[group].arrivals)
      idOf({group, arrival.node});
  }

  std::vector<Graph::Edge> edges;
  for (NodeId id = 0; id < flat.graph.size(); ++id) {
    const Point point = flat.points[id];
    const Graph& own = space.graphOf(point.group).graph;
    edges.clear();
    if (own.kindOf(point.node) != Graph::Kind::Leaf) {
      const double* weight = own.weightsOf(point.node).data();
      for (const NodeId target : own.targetsOf(point.node))
        edges.push_back({idOf({point.group, target}), *weight++});
      flat.graph.connect(id, own.kindOf(point.node), edges);
      continue;
    }
    const auto next =
        space.spotOf(point).role == Spot::Role::Leaving ? space.follow(point) : std::nullopt;
    const auto inside =
        next ? ids.find({next->group, space.groups()[next->group].arrivals[next->arrival].node})
             : ids.end();
    if (inside == ids.end()) continue;
    edges.push_back({inside->second, 1});
    flat.graph.connect(id, Graph::Kind::Chance, edges);
  }
  return flat;
}

}  // namespace ff::analysis
