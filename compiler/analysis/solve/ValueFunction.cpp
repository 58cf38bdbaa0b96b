#include "compiler/analysis/solve/ValueFunction.h"

#include <numeric>
#include <utility>

#include "compiler/analysis/solve/Cycle.h"

namespace ff::analysis {
namespace {

/// Flattening may always use this much, even if the exploration has spent the whole memory budget.
constexpr std::size_t kLeastSpareBytes = 16 * kMebibyte;
constexpr int kLeastSweeps = 4;
/// An `EvaluationOrder` takes about as long to make as two groups take to solve without one.
constexpr std::size_t kLeastGroupsToOrder = 3;

}  // namespace

ValueFunction::ValueFunction(Exploration& exploration, const Goal& goal, Policy policy,
                             const std::function<void(double)>& onProgress)
    : space_(exploration.space()),
      goal_(goal),
      policy_(policy),
      distances_(exploration.distancesTo(goal)),
      ofArrivals_(space_.groups().size()),
      plans_(exploration.reduction().kernels.size()) {
  for (GroupId group = 0; group < space_.groups().size(); ++group) {
    if (isWide(group)) ++plans_[space_.regionOf(group).kernel].wideGroups;
  }
  const StrongComponents components = componentsOf(space_);
  for (std::size_t index = 0; index < components.size(); ++index) {
    const std::span component = components[index];
    if (!isCyclic(space_, component)) {
      solveGroup(component.front());
    } else if (bytesToFlatten(space_, component) <=
               std::max(exploration.spareBytes(), kLeastSpareBytes)) {
      solveFlattened(component);
    } else {
      solveBySweeps(component);
    }
    onProgress(static_cast<double>(index) / static_cast<double>(components.size()));
  }
}

ChanceBounds ValueFunction::atLeaf(StateId state) {
  const StateGroup& group = space_.groups()[state.group];
  if (!distances_[group.region]) return {};
  switch (space_.controlOf(state).role) {
    case ControlState::Role::Failed: return {};
    case ControlState::Role::Finished:
      return goal_.isMetAt(space_.regionOf(state.group).section, space_.siteOf(state))
                 ? ChanceBounds{1, 1}
                 : ChanceBounds{};
    case ControlState::Role::Leaving: {
      const std::optional<ArrivalId> next = space_.follow(state);
      return next && !ofArrivals_[next->group].empty() ? at(*next) : kUnknownChance;
    }
    default: return kUnknownChance;
  }
}

void ValueFunction::solveComponent(const DecisionGraph& graph, std::span<const NodeId> component,
                                   std::vector<ChanceBounds>& chances) {
  if (component.size() > 1) {
    solveCycle(graph, component, policy_, chances, effort_);
  } else if (graph.kindOf(component.front()) != DecisionGraph::Kind::Leaf) {
    chances[component.front()] = chanceAt(graph, component.front(), policy_, chances);
  }
}

bool ValueFunction::isWide(GroupId group) {
  return 2 * space_.groups()[group].reachedNodes > space_.graphOf(group).graph.size();
}

const ValueFunction::KernelPlan& ValueFunction::planFor(GroupId group) {
  KernelPlan& plan = plans_[space_.regionOf(group).kernel];
  if (plan.components.size() == 0) {
    const DecisionGraph& graph = space_.graphOf(group).graph;
    plan.components = StrongComponents(graph);
    if (plan.wideGroups >= kLeastGroupsToOrder && plan.components.size() == graph.size())
      plan.order.emplace(graph, plan.components);
  }
  return plan;
}

const std::vector<ChanceBounds>& ValueFunction::within(GroupId group) {
  ofNodes_.resize(std::max(ofNodes_.size(), space_.graphOf(group).graph.size()));
  const KernelPlan& plan = planFor(group);
  if (plan.order && isWide(group)) {
    // Solving the few nodes that it does not reach is quicker than finding out which they are.
    for (const NodeId leaf : plan.order->leaves()) ofNodes_[leaf] = atLeaf({group, leaf});
    plan.order->run(policy_, ofNodes_);
    nodesSolved_ = static_cast<std::int64_t>(plan.components.size());
  } else {
    solveReached(group, plan.components);
    nodesSolved_ = std::ssize(reached_);
  }
  return ofNodes_;
}

void ValueFunction::solveReached(GroupId group, const StrongComponents& components) {
  const DecisionGraph& graph = space_.graphOf(group).graph;
  marks_.clear();
  reached_.clear();
  for (const StateGroup::Arrival& arrival : space_.groups()[group].arrivals) {
    marks_.add(reached_.emplace_back(arrival.node));
  }
  for (std::size_t index = 0; index < reached_.size(); ++index) {
    const NodeId node = reached_[index];
    if (graph.kindOf(node) == DecisionGraph::Kind::Leaf) ofNodes_[node] = atLeaf({group, node});
    for (const NodeId target : graph.targetsOf(node)) {
      if (marks_.add(target)) reached_.push_back(target);
    }
  }

  // Where much of the graph is reached, passing over all of it is quicker than sorting that part.
  constexpr std::size_t kCostOfSorting = 16;
  if (kCostOfSorting * reached_.size() < components.size()) {
    order_.resize(reached_.size());
    std::ranges::transform(reached_, order_.begin(),
                           [&](NodeId node) { return components.indexOf(node); });
    std::ranges::sort(order_);
    order_.erase(std::ranges::unique(order_).begin(), order_.end());
  } else {
    order_.resize(components.size());
    std::iota(order_.begin(), order_.end(), 0);
  }
  for (const std::uint32_t index : order_) {
    if (marks_.has(components[index].front())) solveComponent(graph, components[index], ofNodes_);
  }
}

bool ValueFunction::solveGroup(GroupId group) {
  const std::vector<StateGroup::Arrival>& arrivals = space_.groups()[group].arrivals;
  const std::vector<ChanceBounds>& chances = within(group);
  std::vector<ChanceBounds>& kept = ofArrivals_[group];
  kept.resize(arrivals.size());
  bool isRising = false;
  for (std::size_t index = 0; index < arrivals.size(); ++index) {
    isRising |= hasRisen(kept[index], chances[arrivals[index].node]);
    kept[index] = chances[arrivals[index].node];
  }
  return isRising;
}

void ValueFunction::solveFlattened(std::span<const GroupId> component) {
  const FlatGraph flat = flatten(space_, component);
  std::vector<ChanceBounds> chances(flat.graph.size());
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    if (flat.graph.kindOf(node) == DecisionGraph::Kind::Leaf)
      chances[node] = atLeaf(flat.states[node]);
  }
  const StrongComponents components(flat.graph);
  for (std::size_t index = 0; index < components.size(); ++index)
    solveComponent(flat.graph, components[index], chances);

  auto next = chances.begin();
  for (const GroupId group : component) {
    const auto first = std::exchange(next, next + std::ssize(space_.groups()[group].arrivals));
    ofArrivals_[group].assign(first, next);
  }
}

/// Value iteration over the groups. It needs no extra memory, but may not converge within the
/// effort that is left.
void ValueFunction::solveBySweeps(std::span<const GroupId> component) {
  constexpr std::int64_t kEffortPerNode = 12;
  for (const GroupId group : component)
    ofArrivals_[group].resize(space_.groups()[group].arrivals.size());
  const std::int64_t kept = effort_ / 2;
  for (int sweeps = 0; sweeps < kLeastSweeps || effort_ > std::max<std::int64_t>(kept, 0);
       ++sweeps) {
    bool isRising = false;
    for (const GroupId group : component) {
      isRising |= solveGroup(group);
      effort_ -= kEffortPerNode * nodesSolved_;
    }
    if (!isRising) return;
  }
  for (const GroupId group : component) {
    for (ChanceBounds& chance : ofArrivals_[group]) chance.high = 1;
  }
}

}  // namespace ff::analysis
