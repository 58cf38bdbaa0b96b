#include "compiler/analysis/playtest/optimiser/Branches.h"

#include <numeric>
#include <ranges>

#include "compiler/analysis/flow/PostOrder.h"

namespace ff::playtest {
namespace {

/// A loop is left by a jump, so searching the last successor first puts the way out last.
std::vector<BlockId> blocksInPostOrder(const Graph& graph) {
  const auto successorsOf = [&](BlockId id) {
    return std::span(graph[id].successors) | std::views::reverse;
  };
  return analysis::postOrder(graph.size(), successorsOf, [](BlockId /*loop*/) {});
}

void skipEmptyBlocks(Graph& graph) {
  std::vector<BlockId> landings(graph.size());
  std::iota(landings.begin(), landings.end(), 0);
  for (const BlockId id : blocksInPostOrder(graph)) {
    Block& block = graph[id];
    for (BlockId& next : block.successors) next = landings[next];
    const ControlFlow flow = block.exit().flow();
    const bool isConditional = flow == ControlFlow::Branch || flow == ControlFlow::Skip;
    if (isConditional && block.successors[0] == block.successors[1])
      block.jumpTo(block.successors[0]);

    const bool jumps = block.exit().operation == Operation::Jump;
    const Instruction last = jumps ? graph[block.successors[0]].exit() : block.exit();
    if (last.operation == Operation::Fail) {
      block = {{last}};
    } else if (jumps && block.instructions.size() == 1) {
      landings[id] = block.successors[0];
    }
  }
}

}  // namespace

void orderBlocks(Graph& graph) {
  const std::vector order = blocksInPostOrder(graph);
  if (order.size() == graph.size() && std::ranges::is_sorted(order, std::greater())) return;
  std::vector<BlockId> numbers(graph.size());
  Graph ordered;
  ordered.reserve(graph.size());
  for (const BlockId id : order | std::views::reverse) {
    numbers[id] = ordered.size();
    ordered.push_back(std::move(graph[id]));
  }
  for (Block& block : ordered) {
    for (BlockId& next : block.successors) next = numbers[next];
  }
  graph = std::move(ordered);
}

void tidyBranches(Graph& graph) {
  skipEmptyBlocks(graph);
  orderBlocks(graph);
}

void dropClampsBeforeEndings(Graph& graph) {
  for (Block& block : graph) {
    const Instruction test = block.exit();
    const bool isEquality =
        test.operation == Operation::JumpIfEqual || test.operation == Operation::JumpIfNotEqual;
    if (!isEquality || block.instructions.size() < 2) continue;
    const auto [number, minimum] = std::tie(test.operands[0], test.operands[1]);
    const Instruction clamp = block.instructions.end()[-2];
    const std::size_t ending = test.operation == Operation::JumpIfEqual ? 1 : 0;
    if (clamp.operation != Operation::Max || clamp.operands[0] != number ||
        clamp.operands[1] != number || clamp.operands[2] != minimum ||
        graph[block.successors[ending]].instructions.front().flow() != ControlFlow::End)
      continue;
    block.instructions.pop_back();
    block.instructions.back() = {Operation::JumpIfLessEqual, true, {number, minimum}};
    std::swap(block.successors[ending], block.successors[1]);
  }
}

}  // namespace ff::playtest
