#include "compiler/analysis/solve/GroupSolver.h"

#include <utility>

namespace ff::analysis {

void ArrivalChances::set(std::size_t arrival, ChanceBounds chance) {
  if (highs_.empty()) highs_ = lows_;
  if (arrival >= size()) {
    lows_.resize(arrival + 1, kUnknownChance.low);
    highs_.resize(arrival + 1, kUnknownChance.high);
  }
  lows_[arrival] = chance.low;
  highs_[arrival] = chance.high;
}

void Valuation::makePlan(KernelId kernel, BudgetWatch& watch) {
  // An order takes about as long to make as two groups take to solve without one.
  constexpr std::size_t kLeastGroupsToOrder = 3;
  KernelPlan& plan = plans[kernel];
  if (plan.components.size() > 0) return;
  const DecisionGraph& graph = space.graphOfKernel(kernel).graph;
  plan.components = componentsOf(graph, watch);
  if (plan.wideGroups >= kLeastGroupsToOrder && plan.components.size() == graph.size())
    plan.order.emplace(graph, plan.components, policy, watch);
}

// ---- Leaves

ChanceBounds GroupSolver::atEnd(StateId state, ControlState control) const {
  if (control.role == ControlState::Role::Failed) return {};
  if (control.role != ControlState::Role::Finished) return kUnknownChance;
  return valuation_.goal.isMetAt(space_.regionOf(state.group).section, space_.siteOf(state))
             ? ChanceBounds{1, 1}
             : ChanceBounds{};
}

[[gnu::flatten]] ChanceBounds GroupSolver::atLeaf(StateId state, ControlState control) {
  if (control.role != ControlState::Role::Leaving) return atEnd(state, control);
  const std::optional<ArrivalId> next = space_.follow(state, cursor_);
  return next ? valuation_.chances[next->group][next->arrival] : kUnknownChance;
}

bool GroupSolver::followLinks(GroupId group, std::span<const NodeId> leaves, BudgetWatch& watch) {
  if (!links_.exitTable || links_.exitTable != space_.exitTableOf(group, cursor_)) return false;
  for (const auto& [arrivals, links] : links_.successors) {
    watch.spend(links.size());
    const std::optional<ArrivalId> next =
        space_.follow({group, leaves[links.front().place]}, cursor_);
    if (!next || space_.groups()[next->group].arrivals.id() != arrivals) return false;
    const ArrivalChances& known = valuation_.chances[next->group];
    for (const auto& [place, arrival] : links) chances_[place] = known[arrival];
  }
  for (const std::uint32_t place : links_.others) {
    watch.spend(1);
    const StateId leaf{group, leaves[place]};
    chances_[place] = atLeaf(leaf, space_.controlOf(leaf));
  }
  return true;
}

[[gnu::flatten]] void GroupSolver::makeLinks(GroupId group, std::span<const NodeId> leaves,
                                             BudgetWatch& watch) {
  links_ = {};
  absl::flat_hash_map<GroupId, std::size_t> indexes;
  const std::vector<ControlState>& controls = space_.graphOf(group).controls;
  for (std::uint32_t place = 0; place < leaves.size(); ++place) {
    watch.spend(1);
    const StateId leaf{group, leaves[place]};
    const bool isLeaving = controls[leaf.node].role == ControlState::Role::Leaving;
    const std::optional<ArrivalId> next = isLeaving ? space_.follow(leaf, cursor_) : std::nullopt;
    if (!next) {
      chances_[place] = atEnd(leaf, controls[leaf.node]);
      links_.others.push_back(place);
      continue;
    }
    chances_[place] = valuation_.chances[next->group][next->arrival];
    const auto [index, isNew] = indexes.try_emplace(next->group, indexes.size());
    if (isNew) links_.successors.push_back({space_.groups()[next->group].arrivals.id()});
    links_.successors[index->second].links.push_back({place, next->arrival});
  }
  links_.exitTable = space_.exitTableOf(group, cursor_);
}

// ---- One group

const EvaluationOrder* GroupSolver::evaluate(GroupId group, Rounding rounding, std::int64_t& effort,
                                             BudgetWatch& watch) {
  const DecisionGraph& graph = space_.graphOf(group).graph;
  const KernelPlan& plan = valuation_.plans[space_.regionOf(group).kernel];
  const Policy policy = valuation_.policy;
  chances_.resize(std::max(chances_.size(), graph.size()));
  const bool mayMeetGoal = valuation_.distances[space_.groups()[group].region].has_value();
  if (plan.order && mayMeetGoal && valuation_.isWide(group) && rounding == Rounding::Nearest) {
    // Solving the few nodes that it does not reach is quicker than finding out which they are.
    const std::span leaves = plan.order->leaves();
    if (!followLinks(group, leaves, watch)) makeLinks(group, leaves, watch);
    watch.spend(graph.size());
    plan.order->run(chances_);
    horizon_ = plan.order->depth();
    return &*plan.order;
  }

  findReachedPart(group, plan.components, watch);
  const std::vector<ControlState>& controls = space_.graphOf(group).controls;
  for (const NodeId leaf : part_.leaves) {
    watch.spend(1);
    chances_[leaf] = mayMeetGoal ? atLeaf({group, leaf}, controls[leaf]) : ChanceBounds{};
  }
  Horizons* horizons = valuation_.drift.needsHorizon(group) ? &horizons_ : nullptr;
  if (horizons != nullptr) {
    horizons_.resize(std::max(horizons_.size(), graph.size()));
    for (const NodeId leaf : part_.leaves) horizons_[leaf] = 0;
  }
  horizon_ = 0;
  for (const std::uint32_t index : part_.components) {
    const std::span component = plan.components[index];
    solveComponent(graph, component, policy, chances_, effort, watch, horizons);
    if (horizons != nullptr) {
      for (const NodeId node : component) horizon_ = std::max(horizon_, horizons_[node]);
    }
    const NodeId node = component.front();
    if (rounding == Rounding::Up && component.size() == 1 && !graph.targetsOf(node).empty())
      chances_[node] = chanceRoundedUp(graph, node, policy, chances_, chances_[node]);
  }
  return nullptr;
}

/// Groups with the same arrivals are solved one after another, so the last part often serves again.
void GroupSolver::findReachedPart(GroupId group, const StrongComponents& components,
                                  BudgetWatch& watch) {
  const Arrivals& arrivals = space_.groups()[group].arrivals;
  const std::pair key(space_.regionOf(group).kernel, arrivals.id());
  if (part_.kernelAndArrivals == key) return;
  part_.kernelAndArrivals.reset();
  part_.leaves.clear();
  part_.components.clear();

  const KernelGraph& kernel = space_.graphOf(group);
  marks_.clear();
  queue_.clear();
  for (const std::uint32_t entry : arrivals.entries())
    marks_.add(queue_.emplace_back(kernel.entries[entry]));
  for (std::size_t index = 0; index < queue_.size(); ++index) {
    const NodeId node = queue_[index];
    const std::span targets = kernel.graph.targetsOf(node);
    watch.spend(1 + targets.size());
    if (kernel.graph.kindOf(node) == DecisionGraph::Kind::Leaf) {
      part_.leaves.push_back(node);
    } else if (components[components.indexOf(node)].front() == node) {
      part_.components.push_back(components.indexOf(node));
    }
    for (const NodeId target : targets) {
      if (marks_.add(target)) queue_.push_back(target);
    }
  }

  // Where much of the graph is reached, passing over all of it is quicker than sorting that part.
  constexpr std::size_t kCostOfSorting = 16;
  if (kCostOfSorting * part_.components.size() < components.size()) {
    std::ranges::sort(part_.components);
  } else {
    part_.components.clear();
    for (std::uint32_t index = 0; index < components.size(); ++index) {
      const NodeId node = components[index].front();
      if (marks_.has(node) && kernel.graph.kindOf(node) != DecisionGraph::Kind::Leaf)
        part_.components.push_back(index);
    }
  }
  part_.kernelAndArrivals = key;
}

void GroupSolver::solveGroup(GroupId group, std::int64_t& effort, BudgetWatch& watch) {
  const EvaluationOrder* order = evaluate(group, Rounding::Nearest, effort, watch);
  valuation_.drift.addGroup(group, horizon_);
  const std::span arrivals = space_.groups()[group].arrivals.entries();
  const std::vector<NodeId>& entries = space_.graphOf(group).entries;
  valuation_.chances[group].assign(arrivals.size(), [&](std::size_t arrival) {
    const NodeId node = entries[arrivals[arrival]];
    return chances_[order != nullptr ? order->placeOf(node) : node];
  });
}

bool GroupSolver::sweepGroup(GroupId group, Rounding rounding, std::int64_t& effort,
                             BudgetWatch& watch) {
  const EvaluationOrder* order = evaluate(group, rounding, effort, watch);
  valuation_.drift.addGroup(group, horizon_);
  const std::vector<NodeId>& entries = space_.graphOf(group).entries;
  ArrivalChances& kept = valuation_.chances[group];
  bool isRising = false;
  spare_.clear();
  for (const std::uint32_t entry : space_.groups()[group].arrivals.entries()) {
    const ChanceBounds found =
        chances_[order != nullptr ? order->placeOf(entries[entry]) : entries[entry]];
    ChanceBounds chance = kept[spare_.size()];
    isRising |= hasRisen(chance, found);
    isRising |= raise(chance, found) && rounding == Rounding::Up;
    spare_.push_back(chance);
  }
  kept.assign(spare_.size(), [&](std::size_t arrival) { return spare_[arrival]; });
  return isRising;
}

const std::vector<ChanceBounds>& GroupSolver::solveNodes(GroupId group, std::int64_t& effort,
                                                         BudgetWatch& watch) {
  const EvaluationOrder* order = evaluate(group, Rounding::Nearest, effort, watch);
  if (order == nullptr) return chances_;
  spare_.resize(space_.graphOf(group).graph.size());
  for (NodeId node = 0; node < spare_.size(); ++node) spare_[node] = chances_[order->placeOf(node)];
  return spare_;
}

// ---- Several groups

bool GroupSolver::solvePart(const ComponentParts& parts, std::size_t part, double& horizon,
                            std::int64_t& effort, BudgetWatch& watch) {
  const FlatGraph flat = flattener_.flatten(parts, part, watch);
  const std::vector<ArrivalId>& arrivals = parts.parts()[part].arrivals;
  std::vector<ChanceBounds> chances(flat.graph.size());
  const auto keep = [&](bool isWhole) {
    for (std::size_t index = 0; index < arrivals.size(); ++index) {
      valuation_.chances[arrivals[index].group].set(
          arrivals[index].arrival, {chances[index].low, isWhole ? chances[index].high : 1});
    }
  };
  try {
    solveFlatGraph(flat, chances, horizon, effort, watch);
  } catch (const BudgetSpent&) {
    keep(false);
    throw;
  }
  keep(true);
  return std::ranges::all_of(chances,
                             [](ChanceBounds chance) { return chance.low == chance.high; });
}

void GroupSolver::solveFlatGraph(const FlatGraph& flat, std::vector<ChanceBounds>& chances,
                                 double& horizon, std::int64_t& effort, BudgetWatch& watch) {
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    watch.spend(1);
    const StateId state = flat.states[node];
    if (flat.graph.kindOf(node) == DecisionGraph::Kind::Leaf &&
        valuation_.distances[space_.groups()[state.group].region])
      chances[node] = atLeaf(state, space_.controlOf(state));
  }
  Horizons horizons;
  const auto noteHorizon = [&] {
    // An edge can stand for two, where an exit is left out.
    if (!horizons.empty()) horizon = std::max(horizon, 2 * std::ranges::max(horizons));
  };
  try {
    solveGraph(flat.graph, componentsOf(flat.graph, watch), valuation_.policy, chances, effort,
               watch, valuation_.drift.isActive() ? &horizons : nullptr);
  } catch (const BudgetSpent&) {
    noteHorizon();
    throw;
  }
  noteHorizon();
}

}  // namespace ff::analysis
