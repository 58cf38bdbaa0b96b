#include "compiler/analysis/statespace/DecisionGraph.h"

#include <algorithm>

namespace ff::analysis {

void DecisionGraph::addCopy(const DecisionGraph& other, NodeId id) {
  nodes_.push_back(other.nodes_[id]);
  nodes_.back().firstEdge = targets_.size();
  std::ranges::copy(other.targetsOf(id), std::back_inserter(targets_));
  std::ranges::copy(other.weightsOf(id), std::back_inserter(weights_));
}

void DecisionGraph::connect(NodeId id, Kind kind, std::vector<Edge>& edges) {
  std::erase_if(edges, [&](const Edge& edge) { return edge.target == id; });
  std::ranges::sort(edges, {},
                    [](const Edge& edge) { return std::pair(edge.target, edge.weight); });
  double total = 0;
  for (const Edge& edge : edges) total += edge.weight;

  const std::size_t first = targets_.size();
  for (const auto& [target, weight] : edges) {
    if (targets_.size() == first || targets_.back() != target) {
      targets_.push_back(target);
      weights_.push_back(0);
    }
    weights_.back() += weight;
  }
  for (double& weight : std::span(weights_).subspan(first)) weight = total > 0 ? weight / total : 0;
  nodes_[id] = {static_cast<std::uint32_t>(first),
                static_cast<std::uint32_t>(targets_.size() - first), kind};
}

}  // namespace ff::analysis
