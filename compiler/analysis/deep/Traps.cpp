#include "compiler/analysis/deep/Traps.h"

#include <set>

#include "compiler/analysis/explore/Circles.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kLeastSpareBytes = 256 * kMebibyte;

/// The components that have no way out.
std::vector<std::vector<NodeId>> closedParts(const Graph& graph) {
  const Components components(graph);
  std::vector<std::vector<NodeId>> parts;
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    const auto isInside = [&](NodeId node) { return components.indexOf(node) == index; };
    const auto staysInside = [&](NodeId node) {
      return graph.kindOf(node) != Graph::Kind::Leaf &&
             std::ranges::all_of(graph.targetsOf(node), isInside);
    };
    if (std::ranges::all_of(components[index], staysInside))
      parts.emplace_back(components[index].begin(), components[index].end());
  }
  return parts;
}

}  // namespace

Traps findTraps(Survey& survey) {
  StateSpace& space = survey.space();
  std::map<KernelId, bool> kernelHasTrap;
  const auto mayHoldTrap = [&](GroupId group) {
    const auto [entry, isNew] = kernelHasTrap.try_emplace(space.passageOf(group).kernel);
    if (isNew) entry->second = !closedParts(space.graphOf(group).graph).empty();
    return entry->second;
  };

  Traps traps;
  std::map<std::set<Word>, Point> entrances;
  const Components circles = circlesOf(space);
  for (std::size_t index = 0; index < circles.size(); ++index) {
    const std::span circle = circles[index];
    if (!goesRound(space, circle) && !mayHoldTrap(circle.front())) continue;
    if (bytesToFlatten(space, circle) > std::max(survey.spareBytes(), kLeastSpareBytes)) {
      traps.isWhole = false;
      continue;
    }
    const Flattened flat = flatten(space, circle);
    for (const std::vector<NodeId>& part : closedParts(flat.graph)) {
      std::set<Word> sections;
      Point first = flat.points[part.front()];
      for (const NodeId node : part) {
        sections.insert(space.passageOf(flat.points[node].group).section);
        first = std::min(first, flat.points[node]);
      }
      Point& entrance = entrances.try_emplace(std::move(sections), first).first->second;
      entrance = std::min(entrance, first);
    }
  }
  for (const auto& [sections, entrance] : entrances)
    traps.found.push_back({entrance, {sections.begin(), sections.end()}});
  return traps;
}

}  // namespace ff::analysis
