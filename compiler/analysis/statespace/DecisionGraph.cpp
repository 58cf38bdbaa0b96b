#include "compiler/analysis/statespace/DecisionGraph.h"

#include <algorithm>
#include <bit>

namespace ff::analysis {

void DecisionGraph::connect(NodeId id, Kind kind, std::vector<Edge>& edges) {
  std::erase_if(edges, [&](const Edge& edge) { return edge.target == id; });
  std::ranges::sort(edges, {},
                    [](const Edge& edge) { return std::pair(edge.target, edge.weight); });
  double total = 0;
  for (const Edge& edge : edges) total += edge.weight;

  const auto first = static_cast<std::uint32_t>(targets_.size());
  const auto firstWeight = static_cast<std::uint32_t>(weights_.size());
  for (const auto& [target, weight] : edges) {
    if (targets_.size() == first || targets_.back() != target) {
      targets_.push_back(target);
      weights_.push_back(0);
    }
    weights_.back() += weight;
  }
  for (double& weight : std::span(weights_).subspan(firstWeight))
    weight = total > 0 ? weight / total : 0;
  nodes_[id] = {first,
                intern({firstWeight, static_cast<std::uint32_t>(targets_.size() - first), kind})};
}

std::uint32_t DecisionGraph::intern(Shape shape) {
  constexpr int kHashBits = 13;
  constexpr std::size_t kMostRecentShapes = 1 << kHashBits;
  constexpr std::size_t kPlacesPerShape = 4;
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  recentShapes_.resize(
      std::min(std::bit_ceil(kPlacesPerShape * shapes_.size()), kMostRecentShapes));
  const std::span weights = std::span(weights_).subspan(shape.firstWeight);
  auto hash = static_cast<std::uint64_t>(shape.kind);
  for (const double weight : weights)
    hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(weight)) * kGoldenRatio, kHashBits);

  const std::size_t place = hash & (recentShapes_.size() - 1);
  for (const std::uint32_t recent : {recentShapes_[place], recentShapes_[place ^ 1]}) {
    const Shape& known = shapes_[recent];
    if (known.kind == shape.kind &&
        std::ranges::equal(weights, std::span(weights_).subspan(known.firstWeight, known.edges))) {
      weights_.resize(shape.firstWeight);
      return recent;
    }
  }
  shapes_.push_back(shape);
  recentShapes_[place ^ 1] = recentShapes_[place];
  return recentShapes_[place] = shapes_.size() - 1;
}

}  // namespace ff::analysis
