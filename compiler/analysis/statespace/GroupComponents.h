#pragma once

#include "compiler/analysis/statespace/ComponentParts.h"

// Strongly connected components of the graph of state groups, and of the graph of regions.
namespace ff::analysis {

/// In reverse topological order. A group that play never returns to is a component of its own.
StrongComponents componentsOf(StateSpace& space, BudgetWatch& watch = BudgetWatch::none());
/// The same for the nodes of a graph.
StrongComponents componentsOf(const DecisionGraph& graph, BudgetWatch& watch);
/// The same for regions, ignoring state.
StrongComponents componentsOf(const Reduction& reduction);

bool isCyclic(const StateSpace& space, std::span<const GroupId> component);

/// An estimate of the memory needed to flatten a component and solve the result.
std::size_t bytesToFlatten(const StateSpace& space, std::span<const GroupId> component);

/// The states of some groups, as one graph.
struct FlatGraph {
  /// Its first nodes are the arrivals, in order. States in which play leaves the groups or
  /// ends are leaves.
  DecisionGraph graph;
  /// The state of each node.
  std::vector<StateId> states;
};

/// Makes flat graphs. An exit that leads to one of the groups is mostly left out, and its edges go
/// to that arrival. Its scratch memory is as large as a kernel's graph, so it should be reused.
class Flattener {
 public:
  explicit Flattener(const StateSpace& space) : space_(space), cursor_(space.reduction()) {}

  FlatGraph flatten(const ComponentParts& parts, std::size_t part, BudgetWatch& watch);
  FlatGraph flatten(std::span<const GroupId> groups, BudgetWatch& watch = BudgetWatch::none()) {
    return flatten(ComponentParts(space_, groups), 0, watch);
  }

 private:
  void connect(FlatGraph& flat, const ComponentParts& parts, NodeId id);

  const StateSpace& space_;
  StateSpace::Cursor cursor_;
  std::vector<DecisionGraph::Edge> edges_;

  // For the current group.
  const KernelGraph* kernel_ = nullptr;
  NodeMarks isCopied_;
  std::vector<NodeId> copies_;
};

/// About `maxNodes` states, breadth first from the start of the game, which is the first node. It
/// goes on only through the arrivals that are wanted.
FlatGraph flattenStart(StateSpace& space, std::size_t maxNodes,
                       const std::function<bool(ArrivalId)>& isWanted, BudgetWatch& watch);

}  // namespace ff::analysis
