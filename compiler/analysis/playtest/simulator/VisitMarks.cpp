#include "compiler/analysis/playtest/simulator/VisitMarks.h"

#include <bit>

#include "compiler/analysis/flow/StrongComponents.h"

namespace ff::playtest {
namespace {

using ExclusiveSections = std::vector<std::uint32_t>;

/// A section that is in a loop with others is alone. The rest are grouped by the longest way from
/// each to an end, since no section can lead to another for which that is as long.
std::vector<ExclusiveSections> exclusiveSectionsOf(const Program& program) {
  const analysis::StrongComponents components(
      program.exits.size(), [&](std::uint32_t graph) { return std::span(program.exits[graph]); });
  std::vector<ExclusiveSections> byHeight(components.size());
  std::vector<ExclusiveSections> groups;
  std::vector<std::size_t> heights(components.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    for (const std::uint32_t graph : components[index]) {
      for (const std::uint32_t exit : program.exits[graph]) {
        const std::size_t next = components.indexOf(exit);
        if (next != index) heights[index] = std::max(heights[index], heights[next] + 1);
      }
      if (!program.isSection(graph) || program.graphs[graph].empty()) continue;
      (components[index].size() > 1 ? groups.emplace_back() : byHeight[heights[index]])
          .push_back(graph);
    }
  }
  std::ranges::move(byHeight, std::back_inserter(groups));
  return groups;
}

}  // namespace

std::vector<VisitMark> visitMarksOf(const Program& program) {
  constexpr std::uint32_t kWordBits = 32;
  std::vector<VisitMark> marks(program.graphs.size());
  std::uint32_t position = Game::FirstVisitMark;
  std::uint32_t shift = 0;
  for (const ExclusiveSections& group : exclusiveSectionsOf(program)) {
    if (group.empty()) continue;
    const auto width = static_cast<std::uint32_t>(std::bit_width(group.size()));
    if (shift + width > kWordBits) {
      ++position;
      shift = 0;
    }
    for (std::uint32_t number = 1; const std::uint32_t section : group)
      marks[section] = {position, ((1U << width) - 1) << shift, number++ << shift};
    shift += width;
  }
  return marks;
}

}  // namespace ff::playtest
