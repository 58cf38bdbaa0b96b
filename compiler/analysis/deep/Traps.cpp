#include "compiler/analysis/deep/Traps.h"

#include <set>

#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis::deep {
namespace {

/// The strongly connected components that have no leaf and no edge leading out.
std::vector<std::vector<NodeId>> bottomComponents(const DecisionGraph& graph, BudgetWatch& watch) {
  const StrongComponents components = componentsOf(graph, watch);
  std::vector<std::vector<NodeId>> parts;
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    const auto isInside = [&](NodeId node) { return components.indexOf(node) == index; };
    const auto staysInside = [&](NodeId node) {
      return graph.kindOf(node) != DecisionGraph::Kind::Leaf &&
             std::ranges::all_of(graph.targetsOf(node), isInside);
    };
    if (std::ranges::all_of(components[index], staysInside))
      parts.emplace_back(components[index].begin(), components[index].end());
  }
  return parts;
}

}  // namespace

Traps findTraps(StateSpace& space, TrapLimits limits, BudgetWatch& watch) {
  std::map<KernelId, bool> kernelHasTrap;
  const auto mayHoldTrap = [&](GroupId group) {
    const auto [entry, isNew] = kernelHasTrap.try_emplace(space.regionOf(group).kernel);
    if (isNew) entry->second = !bottomComponents(space.graphOf(group).graph, watch).empty();
    return entry->second;
  };

  Traps traps;
  Flattener flattener(space);
  std::map<std::set<Word>, StateId> entrances;
  const StrongComponents components = componentsOf(space, watch);
  for (std::size_t index = 0; index < components.size(); ++index) {
    const std::span component = components[index];
    if (!isCyclic(space, component) && !mayHoldTrap(component.front())) continue;
    const std::size_t bytes = bytesToFlatten(space, component);
    if (bytes > std::min(limits.bytesOfEach, limits.bytesOfAll)) {
      traps.isComplete = false;
      continue;
    }
    limits.bytesOfAll -= bytes;
    const FlatGraph flat = flattener.flatten(component, watch);
    for (const std::vector<NodeId>& part : bottomComponents(flat.graph, watch)) {
      std::set<Word> sections;
      StateId first = flat.states[part.front()];
      for (const NodeId node : part) {
        sections.insert(space.regionOf(flat.states[node].group).section);
        first = std::min(first, flat.states[node]);
      }
      StateId& entrance = entrances.try_emplace(std::move(sections), first).first->second;
      entrance = std::min(entrance, first);
    }
  }
  for (const auto& [sections, entrance] : entrances)
    traps.found.push_back({entrance, {sections.begin(), sections.end()}});
  return traps;
}

}  // namespace ff::analysis::deep
