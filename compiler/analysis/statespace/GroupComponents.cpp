#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {

StrongComponents componentsOf(StateSpace& space) {
  return {space.groups().size(),
          [&](GroupId id) { return std::span(space.groups()[id].successors); }};
}

StrongComponents componentsOf(const Reduction& reduction) {
  return {reduction.regions.size(),
          [&](RegionId id) { return std::span(reduction.regions[id].successors); }};
}

bool isCyclic(StateSpace& space, std::span<const GroupId> component) {
  return component.size() > 1 ||
         std::ranges::count(space.groups()[component.front()].successors, component.front()) > 0;
}

std::size_t bytesToFlatten(StateSpace& space, std::span<const GroupId> component) {
  constexpr std::size_t kNodeBytes = 170;
  std::size_t nodes = 0;
  for (const GroupId id : component)
    nodes += std::max(space.groups()[id].reachedNodes, space.groups()[id].arrivals.size());
  return nodes * kNodeBytes;
}

FlatGraph flatten(StateSpace& space, std::span<const GroupId> groups) {
  FlatGraph flat;
  absl::flat_hash_map<std::pair<GroupId, NodeId>, NodeId> ids;
  const auto idOf = [&](StateId state) {
    const auto [entry, isNew] = ids.try_emplace({state.group, state.node}, flat.graph.size());
    if (isNew) {
      flat.graph.addLeaf();
      flat.states.push_back(state);
    }
    return entry->second;
  };
  for (const GroupId group : groups) {
    for (const StateGroup::Arrival& arrival : space.groups()[group].arrivals)
      idOf({group, arrival.node});
  }

  std::vector<DecisionGraph::Edge> edges;
  for (NodeId id = 0; id < flat.graph.size(); ++id) {
    const StateId state = flat.states[id];
    const DecisionGraph& own = space.graphOf(state.group).graph;
    edges.clear();
    if (own.kindOf(state.node) != DecisionGraph::Kind::Leaf) {
      const double* weight = own.weightsOf(state.node).data();
      for (const NodeId target : own.targetsOf(state.node))
        edges.push_back({idOf({state.group, target}), *weight++});
      flat.graph.connect(id, own.kindOf(state.node), edges);
      continue;
    }
    const auto next = space.controlOf(state).role == ControlState::Role::Leaving
                          ? space.follow(state)
                          : std::nullopt;
    const auto inside =
        next ? ids.find({next->group, space.groups()[next->group].arrivals[next->arrival].node})
             : ids.end();
    if (inside == ids.end()) continue;
    edges.push_back({inside->second, 1});
    flat.graph.connect(id, DecisionGraph::Kind::Chance, edges);
  }
  return flat;
}

}  // namespace ff::analysis
