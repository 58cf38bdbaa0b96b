#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

class Flattener {
 public:
  Flattener(StateSpace& space, BudgetWatch& watch) : space_(space), watch_(watch) {}

  NodeId idOf(StateId state) {
    constexpr std::size_t kWorkPerLookup = 10;
    watch_.spend(kWorkPerLookup);
    const auto [entry, isNew] = ids_.try_emplace({state.group, state.node}, flat_.graph.size());
    if (isNew) {
      flat_.graph.addLeaf();
      flat_.states.push_back(state);
    }
    return entry->second;
  }

  /// Adds what the nodes so far reach. `nodeOf` gives an arrival's node, or nothing to leave it
  /// out.
  FlatGraph run(std::size_t maxNodes, auto nodeOf) {
    std::vector<DecisionGraph::Edge> edges;
    for (NodeId id = 0; id < flat_.graph.size() && flat_.graph.size() < maxNodes; ++id) {
      const StateId state = flat_.states[id];
      const DecisionGraph& own = space_.graphOf(state.group).graph;
      edges.clear();
      watch_.spend(1);
      if (own.kindOf(state.node) != DecisionGraph::Kind::Leaf) {
        const double* weight = own.weightsOf(state.node).data();
        for (const NodeId target : own.targetsOf(state.node))
          edges.push_back({idOf({state.group, target}), *weight++});
        flat_.graph.connect(id, own.kindOf(state.node), edges);
        continue;
      }
      const auto next = space_.controlOf(state).role == ControlState::Role::Leaving
                            ? space_.follow(state)
                            : std::nullopt;
      const std::optional<NodeId> inside = next ? nodeOf(*next) : std::nullopt;
      if (!inside) continue;
      edges.push_back({*inside, 1});
      flat_.graph.connect(id, DecisionGraph::Kind::Chance, edges);
    }
    return std::move(flat_);
  }

 private:
  StateSpace& space_;
  BudgetWatch& watch_;
  FlatGraph flat_;
  absl::flat_hash_map<std::pair<GroupId, NodeId>, NodeId> ids_;
};

}  // namespace

StrongComponents componentsOf(StateSpace& space, BudgetWatch& watch) {
  return {space.groups().size(), [&](GroupId id) {
            watch.spend(1);
            return std::span<const GroupId>(space.groups()[id].successors);
          }};
}

StrongComponents componentsOf(const DecisionGraph& graph, BudgetWatch& watch) {
  return {graph.size(), [&](NodeId node) {
            watch.spend(1);
            return graph.targetsOf(node);
          }};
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
    nodes +=
        std::max<std::size_t>(space.groups()[id].reachedNodes, space.groups()[id].arrivals.size());
  return nodes * kNodeBytes;
}

FlatGraph flatten(StateSpace& space, std::span<const GroupId> groups, BudgetWatch& watch) {
  Flattener flattener(space, watch);
  absl::flat_hash_map<GroupId, NodeId> firstNodes;
  for (const GroupId group : groups) {
    for (std::uint32_t arrival = 0; arrival < space.groups()[group].arrivals.size(); ++arrival)
      firstNodes.try_emplace(group, flattener.idOf(space.stateOf({group, arrival})));
  }
  return flattener.run(SIZE_MAX, [&](ArrivalId next) {
    const auto first = firstNodes.find(next.group);
    return first != firstNodes.end() ? std::optional(first->second + next.arrival) : std::nullopt;
  });
}

FlatGraph flattenStart(StateSpace& space, std::size_t maxNodes,
                       const std::function<bool(ArrivalId)>& isWanted, BudgetWatch& watch) {
  Flattener flattener(space, watch);
  flattener.idOf(space.stateOf({}));
  return flattener.run(maxNodes, [&](ArrivalId next) {
    return isWanted(next) ? std::optional(flattener.idOf(space.stateOf(next))) : std::nullopt;
  });
}

}  // namespace ff::analysis
