#pragma once

#include <cstdint>
#include <vector>

namespace ff::analysis {

/// The nodes that node 0 reaches, each after its successors, loops aside. `onLoop` is given each
/// node to which a loop comes back.
std::vector<std::uint32_t> postOrder(std::size_t nodes, auto successorsOf, auto onLoop) {
  enum class Visit : std::uint8_t { New, Open, Done };
  struct Frame {
    std::uint32_t node = 0;
    std::size_t nextSuccessor = 0;
  };
  std::vector<std::uint32_t> order;
  std::vector<Visit> visits(nodes);
  for (std::vector<Frame> stack(1); !stack.empty();) {
    const std::uint32_t node = stack.back().node;
    const auto& successors = successorsOf(node);
    visits[node] = Visit::Open;
    if (stack.back().nextSuccessor == successors.size()) {
      visits[node] = Visit::Done;
      order.push_back(node);
      stack.pop_back();
      continue;
    }
    const auto successor = static_cast<std::uint32_t>(successors[stack.back().nextSuccessor++]);
    if (visits[successor] == Visit::Open) onLoop(successor);
    if (visits[successor] == Visit::New) stack.push_back({successor});
  }
  return order;
}

}  // namespace ff::analysis
