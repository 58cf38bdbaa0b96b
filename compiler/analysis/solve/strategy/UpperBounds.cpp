#include "compiler/analysis/solve/strategy/UpperBounds.h"

#include <algorithm>

#include "compiler/analysis/solve/Cycle.h"

namespace ff::analysis {
namespace {

/// A state of the book can know more than the relaxation did there, and so be new to it. It is
/// followed this far, and all of them together as far again as the relaxation was. After that the
/// bound is 1.
constexpr std::size_t kMaxNewTransitions = 200'000;
constexpr int kMaxEdgesWalked = 400;
constexpr int kMaxNewRegions = 3;
constexpr std::int64_t kEffortForCycles = 50'000'000;
constexpr std::size_t kBytesPerBound = 24;
constexpr std::size_t kBytesPerRelaxedContext = 150;

}  // namespace

UpperBounds::UpperBounds(Exploration& relaxation, const Goal& goal, const ValueFunction& values)
    : space_(relaxation.space()),
      reduction_(relaxation.reduction()),
      goal_(goal),
      values_(values),
      distances_(relaxation.distancesTo(goal)),
      lastTransition_(2 * (space_.transitions() + (10 * kMaxNewTransitions))),
      isTooDeep_(reduction_.kernels.size()),
      cursor_(reduction_),
      slots_(reduction_.slots) {}

void UpperBounds::clear() {
  contexts_ = {};
  groups_.clear();
  bounds_.clear();
  bytes_ = 0;
}

const Word* UpperBounds::projected(const StateFields& fields, const Word* slots) {
  for (const auto& [range, cap] : fields) {
    for (Slot slot = range.begin; slot < range.end; ++slot) slots_[slot] = slots[slot];
  }
  dropValuesOutside(reduction_.windows, fields, slots_.data());
  return slots_.data();
}

UpperBounds::ContextId UpperBounds::contextOf(RegionId region, const Word* slots) {
  const StateFields& fields = reduction_.regions[region].context;
  const ContextId id =
      contexts_.intern(writer_.start(region).add(fields, projected(fields, slots)).key());
  if (id == bounds_.size()) {
    groups_.push_back(space_.findGroup(contexts_[id]));
    bounds_.emplace_back();
    bytes_ += kBytesPerRelaxedContext;
  }
  return id;
}

NodeId UpperBounds::nodeOf(KernelId kernel, ControlState control, const Word* slots,
                           std::span<const KernelOffer> offers) {
  const Kernel& code = reduction_.kernels[kernel];
  return nodeWith(kernel, writeKey(writer_, code, control,
                                   projected(code.sites[control.site].fields, slots), offers));
}

NodeId UpperBounds::nodeWith(KernelId kernel, std::string_view key) {
  if (isOfRelaxation()) return space_.addNode(kernel, key);
  return space_.graphOfKernel(kernel).keys.find(key).value_or(kUnlisted);
}

bool UpperBounds::mayWinAfter(RegionId region,
                              const std::function<bool(const KernelOffer&)>& isWanted,
                              std::size_t& workLeft) {
  const KernelId kernel = reduction_.regions[region].kernel;
  const KernelGraph& whole = space_.graphOfKernel(kernel);
  absl::flat_hash_map<NodeId, std::vector<NodeId>> targetsByMenu;
  const auto targetsAt = [&](NodeId node) -> const std::vector<NodeId>& {
    const auto [entry, isNew] = targetsByMenu.try_emplace(node);
    if (!isNew) return entry->second;
    space_.runner().forEachTransition(reduction_.kernels[kernel], whole.keys[node],
                                      [&, entry = entry](const Transition& each) {
                                        if (isWanted(each.decisions.front().offer))
                                          entry->second.push_back(nodeWith(kernel, each.key));
                                      });
    return entry->second;
  };

  NodeMarks seen;
  for (GroupId group = 0; group < space_.groups().size(); ++group) {
    if (space_.groups()[group].region != region) continue;
    const ContextId context = contextOf(region, space_.unpackContext(group).data());
    std::vector<NodeId> pending;
    std::ranges::transform(space_.groups()[group].arrivals.entries(), std::back_inserter(pending),
                           [&](std::uint32_t entry) { return whole.entries[entry]; });
    for (seen.clear(); !pending.empty(); --workLeft) {
      if (workLeft == 0) return true;
      const NodeId node = pending.back();
      pending.pop_back();
      std::ranges::copy_if(whole.graph.targetsOf(node), std::back_inserter(pending),
                           [&](NodeId next) { return seen.add(next); });
      const auto [role, site] = whole.controls[node];
      if (role == ControlState::Role::Waiting &&
          reduction_.kernels[kernel].sites[site].kind == KernelSite::Kind::Choose &&
          std::ranges::any_of(targetsAt(node), [&](NodeId next) { return at(context, next) > 0; }))
        return true;
    }
  }
  return false;
}

double UpperBounds::workOut(ContextId context, NodeId root, int depth) {
  const KernelId kernel = reduction_.regions[regionOf(context)].kernel;
  const std::optional<double> bound =
      walk(context, kernel, root, depth, isTooDeep_[kernel] ? 0 : kMaxEdgesWalked);
  return bound ? *bound : solvePart(context, kernel, root, depth);
}

/// The quick way, for a graph with no cycles and no new nodes. Most fights are such.
std::optional<double> UpperBounds::walk(ContextId context, KernelId kernel, NodeId node, int depth,
                                        int edgesLeft) {
  const KernelGraph& whole = space_.graphOfKernel(kernel);
  const DecisionGraph& graph = whole.graph;
  const DecisionGraph::Kind kind = graph.kindOf(node);
  IdMap<double, -1.0>& bounds = bounds_[context];
  double bound = 0;
  if (kind == DecisionGraph::Kind::Leaf && !whole.isUnexpanded(node)) {
    bound = atLeaf(context, node, depth);
  } else if (edgesLeft == 0 || kind == DecisionGraph::Kind::Leaf) {
    if (edgesLeft == 0) isTooDeep_[kernel] = true;
    return std::nullopt;
  }
  // A leaf can add to the graph, so no span of it is kept.
  for (std::size_t edge = 0, edges = graph.targetsOf(node).size(); edge < edges; ++edge) {
    const NodeId target = graph.targetsOf(node)[edge];
    const double* known = bounds.find(target);
    const std::optional<double> next =
        known != nullptr ? *known : walk(context, kernel, target, depth, edgesLeft - 1);
    if (!next) return std::nullopt;
    bound = kind == DecisionGraph::Kind::Choice ? std::max(bound, *next)
                                                : bound + (graph.weightsOf(node)[edge] * *next);
  }
  // Only in a relaxation can a leaf have led back here.
  if (!isOfRelaxation() || bounds.find(node) == nullptr) bounds.add(node, bound);
  bytes_ += kBytesPerBound;
  return bound;
}

/// Solves the part of the kernel's graph that the root reaches, and that has no bounds yet.
double UpperBounds::solvePart(ContextId context, KernelId kernel, NodeId root, int depth) {
  const KernelGraph& whole = space_.graphOfKernel(kernel);
  DecisionGraph part;
  std::vector<NodeId> nodes;
  absl::flat_hash_map<NodeId, NodeId> ids;
  const auto idOf = [&](NodeId node) {
    const auto [entry, isNew] = ids.try_emplace(node, nodes.size());
    if (isNew) nodes.push_back(node);
    if (isNew) part.addLeaf();
    return entry->second;
  };
  std::vector<ChanceBounds> chances;
  std::vector<DecisionGraph::Edge> edges;
  const std::size_t lastTransition =
      isOfRelaxation() ? std::min(space_.transitions() + kMaxNewTransitions, lastTransition_) : 0;
  for (NodeId id = idOf(root); id < nodes.size(); ++id) {
    const NodeId node = nodes[id];
    const double* known = bounds_[context].find(node);
    if (isOfRelaxation() && known == nullptr && whole.isUnexpanded(node) &&
        space_.transitions() < lastTransition)
      space_.expand(kernel, node);
    if (known != nullptr || whole.graph.kindOf(node) == DecisionGraph::Kind::Leaf) {
      const double bound = known != nullptr ? *known : atLeaf(context, node, depth);
      chances.push_back({bound, bound});
      continue;
    }
    chances.emplace_back();
    edges.clear();
    const double* weight = whole.graph.weightsOf(node).data();
    for (const NodeId target : whole.graph.targetsOf(node))
      edges.push_back({idOf(target), *weight++});
    part.connect(id, whole.graph.kindOf(node), edges);
  }

  std::int64_t effort = kEffortForCycles;
  solveGraph(part, StrongComponents(part), Policy::Best, chances, effort, BudgetWatch::none());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (bounds_[context].find(nodes[id]) != nullptr) continue;
    bounds_[context].add(nodes[id], chances[id].high);
    bytes_ += kBytesPerBound;
  }
  return chances.front().high;
}

double UpperBounds::atLeaf(ContextId context, NodeId node, int depth) {
  KeyReader key(contexts_[context]);
  const RegionId id = key.take();
  const Region& region = reduction_.regions[id];
  const Kernel& kernel = reduction_.kernels[region.kernel];
  const KernelGraph& graph = space_.graphOfKernel(region.kernel);
  const auto [role, site] = graph.controls[node];
  if (!distances_[id] || role == ControlState::Role::Failed) return 0;
  if (role == ControlState::Role::Finished)
    return goal_.isMetAt(region.section, kernel.sites[site]) ? 1 : 0;
  if (role != ControlState::Role::Leaving) return boundOf(kUnknownChance);

  if (const std::optional<GroupId> group = groups_[context]) {
    if (const std::optional<ArrivalId> arrival = space_.follow({*group, node}, cursor_))
      return boundOf(values_.at(*arrival));
  }
  key.takeInto(region.context, slots_.data());
  readKey(graph.keys[node], kernel, slots_.data(), offers_);
  const RegionId next = regionAfter(region, kernel, site, slots_.data());
  if (const std::optional<ArrivalId> arrival = space_.findArrival(next, slots_.data(), writer_))
    return boundOf(values_.at(*arrival));
  if (depth == kMaxNewRegions || !isOfRelaxation())
    return distances_[next] ? boundOf(kUnknownChance) : 0;
  const ContextId nextContext = contextOf(next, slots_.data());
  return workOut(nextContext, nodeOf(reduction_.regions[next].kernel, {}, slots_.data(), {}),
                 depth + 1);
}

}  // namespace ff::analysis
