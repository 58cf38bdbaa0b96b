#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

/// Copies one group after another, so that a node's copy is found in a vector.
class Flattener {
 public:
  Flattener(const StateSpace& space, StateSpace::Cursor& cursor, BudgetWatch& watch)
      : space_(space), cursor_(cursor), watch_(watch) {}

  FlatGraph run(std::span<const GroupId> groups) && {
    for (const GroupId group : groups) {
      firstNodes_[group] = flat_.graph.size();
      for (std::uint32_t arrival = 0; arrival < space_.groups()[group].arrivals.size(); ++arrival)
        add(space_.stateOf({group, arrival}));
    }
    for (const GroupId group : groups) {
      const NodeId firstInner = flat_.graph.size();
      const NodeId first = firstNodes_[group];
      kernel_ = &space_.graphOf(group);
      isCopied_.clear();
      copies_.resize(std::max(copies_.size(), kernel_->graph.size()));
      for (NodeId id = first; id < first + space_.groups()[group].arrivals.size(); ++id)
        connect(id);
      for (NodeId id = firstInner; id < flat_.graph.size(); ++id) connect(id);
    }
    return std::move(flat_);
  }

 private:
  NodeId add(StateId state) {
    watch_.spend(1);
    flat_.states.push_back(state);
    return flat_.graph.addLeaf();
  }

  /// The node of the arrival that an exit leads to, if that is in one of the groups.
  std::optional<NodeId> nodeAfter(StateId state) {
    if (kernel_->controls[state.node].role != ControlState::Role::Leaving) return std::nullopt;
    const std::optional<ArrivalId> next = space_.follow(state, cursor_);
    const auto first = next ? firstNodes_.find(next->group) : firstNodes_.end();
    return first != firstNodes_.end() ? std::optional(first->second + next->arrival) : std::nullopt;
  }

  /// No edge of a kernel leads to an entry, so the state is no arrival.
  NodeId copyOf(StateId state) {
    if (isCopied_.add(state.node)) {
      const std::optional<NodeId> arrival = nodeAfter(state);
      copies_[state.node] = arrival ? *arrival : add(state);
    }
    return copies_[state.node];
  }

  void connect(NodeId id) {
    const auto [group, node] = flat_.states[id];
    const DecisionGraph& own = kernel_->graph;
    if (own.kindOf(node) == DecisionGraph::Kind::Leaf) return;
    watch_.spend(1 + own.targetsOf(node).size());
    edges_.clear();
    const double* weight = own.weightsOf(node).data();
    for (const NodeId target : own.targetsOf(node)) {
      NodeId copy = copyOf({group, target});
      // An exit that leads straight back is kept, so that each visit is still an edge.
      if (copy == id) {
        std::vector<DecisionGraph::Edge> back = {{id, 1}};
        copy = add({group, target});
        flat_.graph.connect(copy, DecisionGraph::Kind::Chance, back);
      }
      edges_.push_back({copy, *weight++});
    }
    flat_.graph.connect(id, own.kindOf(node), edges_);
  }

  const StateSpace& space_;
  StateSpace::Cursor& cursor_;
  BudgetWatch& watch_;
  FlatGraph flat_;
  absl::flat_hash_map<GroupId, NodeId> firstNodes_;
  std::vector<DecisionGraph::Edge> edges_;

  // For the current group.
  const KernelGraph* kernel_ = nullptr;
  NodeMarks isCopied_;
  std::vector<NodeId> copies_;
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

FlatGraph flatten(const StateSpace& space, std::span<const GroupId> groups,
                  StateSpace::Cursor& cursor, BudgetWatch& watch) {
  return Flattener(space, cursor, watch).run(groups);
}

FlatGraph flatten(const StateSpace& space, std::span<const GroupId> groups, BudgetWatch& watch) {
  StateSpace::Cursor cursor(space.reduction());
  return flatten(space, groups, cursor, watch);
}

FlatGraph flattenStart(StateSpace& space, std::size_t maxNodes,
                       const std::function<bool(ArrivalId)>& isWanted, BudgetWatch& watch) {
  FlatGraph flat;
  absl::flat_hash_map<std::pair<GroupId, NodeId>, NodeId> ids;
  const auto idOf = [&](StateId state) {
    constexpr std::size_t kWorkPerLookup = 10;
    watch.spend(kWorkPerLookup);
    const auto [entry, isNew] = ids.try_emplace({state.group, state.node}, flat.graph.size());
    if (isNew) {
      flat.graph.addLeaf();
      flat.states.push_back(state);
    }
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
