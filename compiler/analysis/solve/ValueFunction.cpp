#include "compiler/analysis/solve/ValueFunction.h"

#include <numeric>
#include <utility>

namespace ff::analysis {
namespace {

/// Flattening may always use this much, even if the exploration has spent the whole memory budget.
constexpr std::size_t kLeastSpareBytes = 16 * kMebibyte;
constexpr int kLeastSweeps = 6;
/// An `EvaluationOrder` takes about as long to make as two groups take to solve without one.
constexpr std::size_t kLeastGroupsToOrder = 3;
/// Once the budget is spent: how long to go on as before, and then how long to spend near the
/// start.
constexpr std::chrono::milliseconds kGraceToFinish{200};
constexpr std::chrono::milliseconds kGraceNearStart{150};

double depthOf(const DecisionGraph& graph, const StrongComponents& components) {
  std::vector<std::uint32_t> depths(graph.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    const NodeId node = components[index].front();
    for (const NodeId target : graph.targetsOf(node))
      depths[node] = std::max(depths[node], depths[target] + 1);
  }
  return std::ranges::max(depths);
}

}  // namespace

ValueFunction::ValueFunction(Exploration& exploration, const Goal& goal, Policy policy,
                             const SearchBudget& budget,
                             const std::function<void(double)>& onProgress)
    : space_(exploration.space()),
      goal_(goal),
      policy_(policy),
      distances_(exploration.distancesTo(goal)),
      ofArrivals_(space_.groups().size()),
      plans_(exploration.reduction().kernels.size()),
      drift_(space_) {
  try {
    BudgetWatch watch(budget, kGraceToFinish);
    solveAll(exploration.spareBytes(), onProgress, watch);
  } catch (const BudgetSpent&) {
    isFinished_ = false;
    roundsUp_ = false;
    BudgetWatch watch(budget, kGraceNearStart);
    solveNearStart(watch);
  }
}

void ValueFunction::solveAll(std::size_t spareBytes, const std::function<void(double)>& onProgress,
                             BudgetWatch& watch) {
  for (GroupId group = 0; group < space_.groups().size(); ++group) {
    watch.spend(1);
    if (isWide(group)) ++plans_[space_.regionOf(group).kernel].wideGroups;
  }
  const StrongComponents components = componentsOf(space_, watch);
  for (std::size_t index = 0; index < components.size(); ++index) {
    const std::span component = components[index];
    try {
      if (!isCyclic(space_, component)) {
        solveGroup(component.front(), watch);
      } else if (bytesToFlatten(space_, component) <= std::max(spareBytes, kLeastSpareBytes)) {
        solveFlattened(component, watch);
      } else {
        solveBySweeps(component, watch);
      }
    } catch (const BudgetSpent&) {
      dropUpperBounds(component);
      throw;
    }
    onProgress(static_cast<double>(index) / static_cast<double>(components.size()));
  }
}

/// Work goes from the endings backwards, so when it is cut short nothing is known of the start.
/// This solves ever more of the states nearest to it, until the watch throws.
void ValueFunction::solveNearStart(BudgetWatch& watch) {
  constexpr std::size_t kFirstNodes = 100;
  constexpr std::size_t kGrowth = 3;
  const auto isUnknown = [&](ArrivalId state) { return at(state) == kUnknownChance; };
  ChanceBounds start = at({});
  std::vector<std::pair<ArrivalId, ChanceBounds>> found;
  try {
    for (std::size_t nodes = kFirstNodes;; nodes *= kGrowth) {
      const FlatGraph flat = flattenStart(space_, nodes, isUnknown, watch);
      std::vector<ChanceBounds> chances(flat.graph.size());
      solveFlatGraph(flat, chances, watch);
      start = {std::max(start.low, chances.front().low), chances.front().high};
      found.clear();
      for (NodeId node = 1; node < flat.graph.size(); ++node) {
        if (space_.controlOf(flat.states[node]).tag() == ControlState().tag())
          found.emplace_back(space_.arrivalAt(flat.states[node]), chances[node]);
      }
      if (flat.graph.size() < nodes) break;
    }
  } catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): the last whole pass stands.
  }
  found.emplace_back(ArrivalId{}, start);
  for (const auto& [state, chance] : found) {
    std::vector<ChanceBounds>& kept = ofArrivals_[state.group];
    if (kept.size() <= state.arrival) kept.resize(state.arrival + 1, kUnknownChance);
    kept[state.arrival] = chance;
  }
}

void ValueFunction::dropUpperBounds(std::span<const GroupId> component) {
  for (const GroupId group : component) {
    for (ChanceBounds& chance : ofArrivals_[group]) chance.high = 1;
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
      return next ? at(*next) : kUnknownChance;
    }
    default: return kUnknownChance;
  }
}

bool ValueFunction::isWide(GroupId group) {
  return 2 * space_.groups()[group].reachedNodes > space_.graphOf(group).graph.size();
}

const ValueFunction::KernelPlan& ValueFunction::planFor(GroupId group, BudgetWatch& watch) {
  KernelPlan& plan = plans_[space_.regionOf(group).kernel];
  if (plan.components.size() == 0) {
    const DecisionGraph& graph = space_.graphOf(group).graph;
    plan.components = componentsOf(graph, watch);
    if (plan.wideGroups >= kLeastGroupsToOrder && plan.components.size() == graph.size()) {
      plan.order.emplace(graph, plan.components, watch);
      plan.depth = depthOf(graph, plan.components);
    }
  }
  return plan;
}

const std::vector<ChanceBounds>& ValueFunction::within(GroupId group, BudgetWatch& watch) {
  if (current_ != group) solveNodes(group, watch);
  current_ = group;
  return ofNodes_;
}

void ValueFunction::solveNodes(GroupId group, BudgetWatch& watch) {
  current_.reset();
  ofNodes_.resize(std::max(ofNodes_.size(), space_.graphOf(group).graph.size()));
  const KernelPlan& plan = planFor(group, watch);
  if (plan.order && isWide(group) && !roundsUp_) {
    // Solving the few nodes that it does not reach is quicker than finding out which they are.
    for (const NodeId leaf : plan.order->leaves()) {
      watch.spend(1);
      ofNodes_[leaf] = atLeaf({group, leaf});
    }
    watch.spend(plan.components.size());
    plan.order->run(policy_, ofNodes_);
    horizon_ = plan.depth;
    nodesSolved_ = static_cast<std::int64_t>(plan.components.size());
  } else {
    solveReached(group, plan.components, watch);
    nodesSolved_ = std::ssize(reached_);
  }
}

void ValueFunction::solveReached(GroupId group, const StrongComponents& components,
                                 BudgetWatch& watch) {
  const DecisionGraph& graph = space_.graphOf(group).graph;
  marks_.clear();
  reached_.clear();
  for (const std::uint32_t entry : space_.groups()[group].arrivals.entries())
    marks_.add(reached_.emplace_back(space_.graphOf(group).entries[entry]));
  for (std::size_t index = 0; index < reached_.size(); ++index) {
    const NodeId node = reached_[index];
    watch.spend(1 + graph.targetsOf(node).size());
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
  Horizons* horizons = drift_.needsHorizon(group) ? &horizons_ : nullptr;
  if (horizons != nullptr) {
    horizons_.resize(std::max(horizons_.size(), graph.size()));
    for (const NodeId node : reached_) horizons_[node] = 0;
  }
  for (const std::uint32_t index : order_) {
    const NodeId node = components[index].front();
    if (!marks_.has(node)) continue;
    solveComponent(graph, components[index], policy_, ofNodes_, effort_, watch, horizons);
    if (roundsUp_ && components[index].size() == 1 && !graph.targetsOf(node).empty())
      ofNodes_[node] = chanceRoundedUp(graph, node, policy_, ofNodes_, ofNodes_[node]);
  }
  if (horizons == nullptr) return;
  horizon_ = 0;
  for (const NodeId node : reached_) horizon_ = std::max(horizon_, horizons_[node]);
}

bool ValueFunction::solveGroup(GroupId group, BudgetWatch& watch) {
  const std::span arrivals = space_.groups()[group].arrivals.entries();
  const std::vector<NodeId>& entries = space_.graphOf(group).entries;
  solveNodes(group, watch);
  drift_.addGroup(group, horizon_);
  const std::vector<ChanceBounds>& chances = ofNodes_;
  std::vector<ChanceBounds>& kept = ofArrivals_[group];
  kept.resize(arrivals.size());
  bool isRising = false;
  for (std::size_t index = 0; index < arrivals.size(); ++index) {
    const ChanceBounds chance = chances[entries[arrivals[index]]];
    isRising |= hasRisen(kept[index], chance);
    isRising |= raise(kept[index], chance) && roundsUp_;
  }
  return isRising;
}

void ValueFunction::solveFlattened(std::span<const GroupId> component, BudgetWatch& watch) {
  const FlatGraph flat = flatten(space_, component, watch);
  std::vector<ChanceBounds> chances(flat.graph.size());
  // The lower bounds are worth keeping even if the watch throws.
  const auto keep = [&] {
    auto next = chances.begin();
    for (const GroupId group : component) {
      const auto first = std::exchange(next, next + space_.groups()[group].arrivals.size());
      ofArrivals_[group].assign(first, next);
    }
  };
  try {
    solveFlatGraph(flat, chances, watch);
  } catch (const BudgetSpent&) {
    keep();
    throw;
  }
  keep();
}

void ValueFunction::solveFlatGraph(const FlatGraph& flat, std::vector<ChanceBounds>& chances,
                                   BudgetWatch& watch) {
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    watch.spend(1);
    if (flat.graph.kindOf(node) == DecisionGraph::Kind::Leaf)
      chances[node] = atLeaf(flat.states[node]);
  }
  Horizons horizons;
  const auto addDrift = [&] {
    if (horizons.empty()) return;
    std::vector<GroupId> groups;
    marks_.clear();
    for (const StateId state : flat.states) {
      if (marks_.add(state.group)) groups.push_back(state.group);
    }
    drift_.addCycle(groups, std::ranges::max(horizons));
  };
  try {
    solveGraph(flat.graph, componentsOf(flat.graph, watch), policy_, chances, effort_, watch,
               drift_.isActive() ? &horizons : nullptr);
  } catch (const BudgetSpent&) {
    addDrift();
    throw;
  }
  addDrift();
}

/// Value iteration over the groups. It needs no extra memory, but may not converge within the
/// effort that is left.
void ValueFunction::solveBySweeps(std::span<const GroupId> component, BudgetWatch& watch) {
  constexpr std::int64_t kEffortPerNode = 12;
  for (const GroupId group : component)
    ofArrivals_[group].resize(space_.groups()[group].arrivals.size());
  const std::int64_t kept = effort_ / 2;
  for (int sweeps = 0; sweeps < kLeastSweeps || effort_ > std::max<std::int64_t>(kept, 0);
       ++sweeps) {
    bool isRising = false;
    for (const GroupId group : component) {
      isRising |= solveGroup(group, watch);
      effort_ -= kEffortPerNode * nodesSolved_;
    }
    // Once the chances seem settled, sweeps that round up show whether they are.
    if (isRising) continue;
    roundsUp_ = !roundsUp_;
    if (!roundsUp_) return;
  }
  roundsUp_ = false;
  dropUpperBounds(component);
}

}  // namespace ff::analysis
