#include "compiler/publish/map/ShortestPaths.h"

#include <algorithm>

namespace ff::map {

ShortestPaths::ShortestPaths(const StoryMap& map) : nodes_(map.vertices.size()) {
  std::vector<std::vector<std::size_t>> successors(nodes_.size());
  for (const Link& link : map.links) successors[link.from].push_back(link.to);
  const auto start = std::ranges::find_if(map.vertices, &Vertex::isStart);
  if (start != map.vertices.end()) search(start - map.vertices.begin(), successors);
  for (std::size_t root = 0; root < nodes_.size(); ++root) search(root, successors);
  numberDescendants();
}

std::vector<std::size_t> ShortestPaths::preorder() const {
  std::vector<std::size_t> vertices(nodes_.size());
  for (const std::size_t vertex : order_) vertices[nodes_[vertex].first] = vertex;
  return vertices;
}

bool ShortestPaths::isOnWayTo(std::size_t vertex, std::size_t goal) const {
  const Node& node = nodes_[vertex];
  return node.first <= nodes_[goal].first && nodes_[goal].first < node.first + node.size;
}

bool ShortestPaths::areNeighbours(std::size_t one, std::size_t other) const {
  return isOnWayTo(twoStepsBefore(one), other) && isOnWayTo(twoStepsBefore(other), one);
}

std::size_t ShortestPaths::twoStepsBefore(std::size_t vertex) const {
  const std::size_t parent = nodes_[vertex].parent.value_or(vertex);
  return nodes_[parent].parent.value_or(parent);
}

void ShortestPaths::search(std::size_t root,
                           const std::vector<std::vector<std::size_t>>& successors) {
  const auto visit = [&](std::size_t node, std::optional<std::size_t> parent) {
    if (nodes_[node].rank) return;
    nodes_[node] = {order_.size(), parent, parent ? nodes_[*parent].depth + 1 : 0};
    order_.push_back(node);
  };
  std::size_t next = order_.size();
  for (visit(root, std::nullopt); next < order_.size(); ++next) {
    const std::size_t node = order_[next];
    for (const std::size_t successor : successors[node]) visit(successor, node);
  }
}

void ShortestPaths::numberDescendants() {
  for (std::size_t rank = order_.size(); rank-- > 0;) {
    const Node& node = nodes_[order_[rank]];
    if (node.parent) nodes_[*node.parent].size += node.size;
  }
  std::vector<std::size_t> nextFree(nodes_.size());
  std::size_t nextFreeOfRoots = 0;
  for (const std::size_t id : order_) {
    Node& node = nodes_[id];
    std::size_t& free = node.parent ? nextFree[*node.parent] : nextFreeOfRoots;
    node.first = free;
    free += node.size;
    nextFree[id] = node.first + 1;
  }
}

}  // namespace ff::map
