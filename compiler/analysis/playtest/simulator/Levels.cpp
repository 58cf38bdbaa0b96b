#include "compiler/analysis/playtest/simulator/Levels.h"

#include <ranges>

#include "compiler/analysis/flow/PostOrder.h"

namespace ff::playtest {

std::vector<Level> levelsOf(const Program& program) {
  std::vector<std::vector<std::uint32_t>> exits(program.graphs.size());
  for (const std::uint32_t graph : program.order) {
    for (const Block& block : program.graphs[graph]) {
      if (block.exit().operation == Operation::Goto)
        exits[graph].push_back(block.exit().operands[0] + 1);
    }
  }
  std::ranges::copy_if(program.order, std::back_inserter(exits.front()),
                       [&](std::uint32_t graph) { return program.isSection(graph); });

  const auto exitsOf = [&](std::uint32_t graph) -> const auto& { return exits[graph]; };
  const std::vector order = analysis::postOrder(exits.size(), exitsOf, [](auto /*loop*/) {});
  std::vector<Level> levels;
  std::vector<std::size_t> depths(exits.size());
  for (const std::uint32_t graph : order | std::views::reverse) {
    const std::size_t depth = depths[graph];
    if (depth == levels.size()) levels.emplace_back();
    levels[depth].push_back(graph);
    for (const std::uint32_t next : exits[graph]) depths[next] = std::max(depths[next], depth + 1);
  }
  return levels;
}

}  // namespace ff::playtest
