#pragma once

#include <cstdint>
#include <vector>

namespace ff::analysis {

/// The nodes that node 0 reaches, in depth-first post-order. `onLoop` is called with the target of
/// each back edge.
std::vector<std::uint32_t> postOrder(std::size_t nodes, auto successorsOf, auto onLoop) {
  enum class VisitState : std::uint8_t { New, Open, Done };
  struct DfsFrame {
    std::uint32_t node = 0;
    std::size_t nextSuccessor = 0;
  };
  std::vector<std::uint32_t> order;
  std::vector<VisitState> visits(nodes);
  std::vector<DfsFrame> stack;
  order.reserve(nodes);
  stack.reserve(nodes);
  for (stack.emplace_back(); !stack.empty();) {
    const std::uint32_t node = stack.back().node;
    const auto& successors = successorsOf(node);
    visits[node] = VisitState::Open;
    if (stack.back().nextSuccessor == successors.size()) {
      visits[node] = VisitState::Done;
      order.push_back(node);
      stack.pop_back();
      continue;
    }
    const auto successor = static_cast<std::uint32_t>(successors[stack.back().nextSuccessor++]);
    if (visits[successor] == VisitState::Open) onLoop(successor);
    if (visits[successor] == VisitState::New) stack.push_back({successor});
  }
  return order;
}

}  // namespace ff::analysis
