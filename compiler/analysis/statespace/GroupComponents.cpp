#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

NodeId addState(FlatGraph& flat, StateId state) {
  flat.states.push_back(state);
  return flat.graph.addLeaf();
}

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

bool isCyclic(const StateSpace& space, std::span<const GroupId> component) {
  return component.size() > 1 ||
         std::ranges::count(space.groups()[component.front()].successors, component.front()) > 0;
}

std::size_t bytesToFlatten(const StateSpace& space, std::span<const GroupId> component) {
  constexpr std::size_t kFlatNodeBytes = 76;
  constexpr std::size_t kFlatEdgeBytes = 6;
  std::size_t bytes = 0;
  for (const GroupId id : component) {
    const StateGroup& group = space.groups()[id];
    const DecisionGraph& graph = space.graphOf(id).graph;
    bytes += std::max<std::size_t>(group.reachedNodes, group.arrivals.size()) *
             (kFlatNodeBytes + (kFlatEdgeBytes * graph.edges() / graph.size()));
  }
  return bytes;
}

/// It copies one group after another, so that a node's copy is found in a vector.
FlatGraph Flattener::flatten(const ComponentParts& parts, std::size_t part, BudgetWatch& watch) {
  const std::vector<ArrivalId>& arrivals = parts.parts()[part].arrivals;
  FlatGraph flat;
  for (const ArrivalId arrival : arrivals) {
    watch.spend(1);
    addState(flat, space_.stateOf(arrival));
  }
  const auto copyEdges = [&](NodeId id) {
    connect(flat, parts, id);
    watch.spend(1 + flat.graph.targetsOf(id).size());
  };
  for (NodeId next = 0; next < arrivals.size();) {
    const GroupId group = arrivals[next].group;
    kernel_ = &space_.graphOf(group);
    isCopied_.clear();
    copies_.resize(std::max(copies_.size(), kernel_->graph.size()));
    NodeId inner = flat.graph.size();
    for (; next < arrivals.size() && arrivals[next].group == group; ++next) copyEdges(next);
    for (; inner < flat.graph.size(); ++inner) copyEdges(inner);
  }
  return flat;
}

void Flattener::connect(FlatGraph& flat, const ComponentParts& parts, NodeId id) {
  const StateId from = flat.states[id];
  const DecisionGraph& own = kernel_->graph;
  if (own.kindOf(from.node) == DecisionGraph::Kind::Leaf) return;
  edges_.clear();
  const double* weight = own.weightsOf(from.node).data();
  for (const NodeId target : own.targetsOf(from.node)) {
    // No edge of a kernel leads to an entry, so this is no arrival.
    const StateId to{from.group, target};
    if (isCopied_.add(target)) {
      const bool leaves = kernel_->controls[target].role == ControlState::Role::Leaving;
      const std::optional<ArrivalId> next = leaves ? space_.follow(to, cursor_) : std::nullopt;
      const std::optional<NodeId> inside = next ? parts.positionOf(*next) : std::nullopt;
      copies_[target] = inside ? *inside : addState(flat, to);
    }
    NodeId copy = copies_[target];
    // An exit that leads straight back is kept, so that each visit is still an edge.
    if (copy == id) {
      std::vector<DecisionGraph::Edge> back = {{id, 1}};
      copy = addState(flat, to);
      flat.graph.connect(copy, DecisionGraph::Kind::Chance, back);
    }
    edges_.push_back({copy, *weight++});
  }
  flat.graph.connect(id, own.kindOf(from.node), edges_);
}

FlatGraph flattenStart(StateSpace& space, std::size_t maxNodes,
                       const std::function<bool(ArrivalId)>& isWanted, BudgetWatch& watch) {
  FlatGraph flat;
  absl::flat_hash_map<std::pair<GroupId, NodeId>, NodeId> ids;
  const auto idOf = [&](StateId state) {
    constexpr std::size_t kWorkPerLookup = 10;
    watch.spend(kWorkPerLookup);
    const auto [entry, isNew] = ids.try_emplace({state.group, state.node}, flat.graph.size());
    if (isNew) addState(flat, state);
    return entry->second;
  };
  std::vector<DecisionGraph::Edge> edges;
  for (NodeId id = idOf(space.stateOf({})); id < flat.graph.size() && flat.graph.size() < maxNodes;
       ++id) {
    const StateId state = flat.states[id];
    const DecisionGraph& own = space.graphOf(state.group).graph;
    edges.clear();
    watch.spend(1);
    if (own.kindOf(state.node) != DecisionGraph::Kind::Leaf) {
      const double* weight = own.weightsOf(state.node).data();
      for (const NodeId target : own.targetsOf(state.node))
        edges.push_back({idOf({state.group, target}), *weight++});
      flat.graph.connect(id, own.kindOf(state.node), edges);
    } else if (space.controlOf(state).role == ControlState::Role::Leaving) {
      const std::optional<ArrivalId> next = space.follow(state);
      if (!next || !isWanted(*next)) continue;
      edges.push_back({idOf(space.stateOf(*next)), 1});
      flat.graph.connect(id, DecisionGraph::Kind::Chance, edges);
    }
  }
  return flat;
}

}  // namespace ff::analysis
