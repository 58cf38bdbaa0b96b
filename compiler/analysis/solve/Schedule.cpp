#include "compiler/analysis/solve/Schedule.h"

namespace ff::analysis {

Schedule::Schedule(const Graph& graph, const Components& components) {
  struct Place {
    /// Of the longest way to a leaf.
    std::uint32_t length;
    Graph::Kind kind;
    std::uint32_t edges;
    NodeId node;

    auto operator<=>(const Place&) const = default;
  };
  std::vector<Place> places;
  std::vector<std::uint32_t> lengths(graph.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    const NodeId node = components[index].front();
    const std::span targets = graph.targetsOf(node);
    for (const NodeId target : targets)
      lengths[node] = std::max(lengths[node], lengths[target] + 1);
    if (graph.kindOf(node) == Graph::Kind::Leaf) {
      leaves_.push_back(node);
    } else {
      places.push_back(
          {lengths[node], graph.kindOf(node), static_cast<std::uint32_t>(targets.size()), node});
    }
  }
  std::ranges::sort(places);
  for (const Place& place : places) {
    decisions_.push_back(place.node);
    copies_.addCopy(graph, place.node);
  }
}

void Schedule::run(Policy policy, std::vector<Bounds>& chances) const {
  for (NodeId copy = 0; copy < decisions_.size(); ++copy)
    chances[decisions_[copy]] = chanceAt(copies_, copy, policy, chances);
}

}  // namespace ff::analysis
