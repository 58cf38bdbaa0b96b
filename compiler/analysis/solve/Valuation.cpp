#include "compiler/analysis/solve/Valuation.h"

#include <numeric>
#include <utility>

#include "compiler/analysis/solve/Cycle.h"

namespace ff::analysis {
namespace {

/// For all hard cycles together, in edges visited. This is some tens of seconds.
constexpr std::int64_t kEffort = 8'000'000'000;
/// What may always be taken for flattening, since a survey that has spent its memory has none left.
constexpr std::size_t kLeastSpareBytes = 16 * kMebibyte;
constexpr int kLeastSweeps = 4;
/// A schedule takes about as long to make as two groups take without one.
constexpr std::size_t kLeastGroupsToSchedule = 3;

}  // namespace

Valuation::Valuation(Survey& survey, const Goal& goal, Policy policy,
                     const std::function<void(double)>& onProgress)
    : space_(survey.space()),
      goal_(goal),
      policy_(policy),
      distances_(survey.distancesTo(goal)),
      ofArrivals_(space_.groups().size()),
      plans_(survey.reduction().kernels.size()),
      effort_(kEffort) {
  for (GroupId group = 0; group < space_.groups().size(); ++group) {
    if (isWide(group)) ++plans_[space_.passageOf(group).kernel].wideGroups;
  }
  const Components circles = circlesOf(space_);
  for (std::size_t index = 0; index < circles.size(); ++index) {
    const std::span circle = circles[index];
    if (!goesRound(space_, circle)) {
      solveGroup(circle.front());
    } else if (bytesToFlatten(space_, circle) <= std::max(survey.spareBytes(), kLeastSpareBytes)) {
      solveFlattened(circle);
    } else {
      solveBySweeps(circle);
    }
    onProgress(static_cast<double>(index) / static_cast<double>(circles.size()));
  }
}

Bounds Valuation::atLeaf(Point point) {
  const Group& group = space_.groups()[point.group];
  if (!distances_[group.passage]) return {};
  switch (space_.spotOf(point).role) {
    case Spot::Role::Failed: return {};
    case Spot::Role::Finished:
      return goal_.isMetAt(space_.passageOf(point.group).section, space_.siteOf(point))
                 ? Bounds{1, 1}
                 : Bounds{};
    case Spot::Role::Leaving: {
      const std::optional<Entered> next = space_.follow(point);
      return next && !ofArrivals_[next->group].empty() ? at(*next) : kUnknownChance;
    }
    default: return kUnknownChance;
  }
}

void Valuation::solveComponent(const Graph& graph, std::span<const NodeId> component,
                               std::vector<Bounds>& chances) {
  if (component.size() > 1) {
    solveCycle(graph, component, policy_, chances, effort_);
  } else if (graph.kindOf(component.front()) != Graph::Kind::Leaf) {
    chances[component.front()] = chanceAt(graph, component.front(), policy_, chances);
  }
}

bool Valuation::isWide(GroupId group) {
  return 2 * space_.groups()[group].reach > space_.graphOf(group).graph.size();
}

const Valuation::Plan& Valuation::planFor(GroupId group) {
  Plan& plan = plans_[space_.passageOf(group).kernel];
  if (plan.components.size() == 0) {
    const Graph& graph = space_.graphOf(group).graph;
    plan.components = Components(graph);
    if (plan.wideGroups >= kLeastGroupsToSchedule && plan.components.size() == graph.size())
      plan.schedule.emplace(graph, plan.components);
  }
  return plan;
}

const std::vector<Bounds>& Valuation::within(GroupId group) {
  ofNodes_.resize(std::max(ofNodes_.size(), space_.graphOf(group).graph.size()));
  const Plan& plan = planFor(group);
  if (plan.schedule && isWide(group)) {
    // Solving the few nodes that it does not reach is quicker than finding out which they are.
    for (const NodeId leaf : plan.schedule->leaves()) ofNodes_[leaf] = atLeaf({group, leaf});
    plan.schedule->run(policy_, ofNodes_);
    nodesSolved_ = static_cast<std::int64_t>(plan.components.size());
  } else {
    solveReached(group, plan.components);
    nodesSolved_ = std::ssize(reached_);
  }
  return ofNodes_;
}

void Valuation::solveReached(GroupId group, const Components& components) {
  const Graph& graph = space_.graphOf(group).graph;
  marks_.clear();
  reached_.clear();
  for (const Group::Arrival& arrival : space_.groups()[group].arrivals) {
    marks_.add(reached_.emplace_back(arrival.node));
  }
  for (std::size_t index = 0; index < reached_.size(); ++index) {
    const NodeId node = reached_[index];
    if (graph.kindOf(node) == Graph::Kind::Leaf) ofNodes_[node] = atLeaf({group, node});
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

bool Valuation::solveGroup(GroupId group) {
  const std::vector<Group::Arrival>& arrivals = space_.groups()[group].arrivals;
  const std::vector<Bounds>& chances = within(group);
  std::vector<Bounds>& kept = ofArrivals_[group];
  kept.resize(arrivals.size());
  bool isRising = false;
  for (std::size_t index = 0; index < arrivals.size(); ++index) {
    isRising |= hasRisen(kept[index], chances[arrivals[index].node]);
    kept[index] = chances[arrivals[index].node];
  }
  return isRising;
}

void Valuation::solveFlattened(std::span<const GroupId> circle) {
  const Flattened flat = flatten(space_, circle);
  std::vector<Bounds> chances(flat.graph.size());
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    if (flat.graph.kindOf(node) == Graph::Kind::Leaf) chances[node] = atLeaf(flat.points[node]);
  }
  const Components components(flat.graph);
  for (std::size_t index = 0; index < components.size(); ++index)
    solveComponent(flat.graph, components[index], chances);

  auto next = chances.begin();
  for (const GroupId group : circle) {
    const auto first = std::exchange(next, next + std::ssize(space_.groups()[group].arrivals));
    ofArrivals_[group].assign(first, next);
  }
}

/// This takes no memory, but may not settle in the time that it has.
void Valuation::solveBySweeps(std::span<const GroupId> circle) {
  constexpr std::int64_t kEffortPerNode = 12;
  for (const GroupId group : circle)
    ofArrivals_[group].resize(space_.groups()[group].arrivals.size());
  const std::int64_t kept = effort_ / 2;
  for (int sweeps = 0; sweeps < kLeastSweeps || effort_ > std::max<std::int64_t>(kept, 0);
       ++sweeps) {
    bool isRising = false;
    for (const GroupId group : circle) {
      isRising |= solveGroup(group);
      effort_ -= kEffortPerNode * nodesSolved_;
    }
    if (!isRising) return;
  }
  for (const GroupId group : circle) {
    for (Bounds& chance : ofArrivals_[group]) chance.high = 1;
  }
}

}  // namespace ff::analysis
