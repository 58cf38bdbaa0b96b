#include "compiler/analysis/solve/strategy/SeenValues.h"

#include <algorithm>

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxDistinctValues = 10;

}  // namespace

void SeenValues::add(PlayGraph& graph, Position at) {
  const PlayGraph::Unpacked& state = graph.unpack(at);
  const Region& region = graph.reduction().regions[state.region];
  const KernelSite& site = graph.reduction().kernels[region.kernel].sites[state.control.site];
  for (const StateFields* fields : {&region.context, &site.fields.list()}) {
    for (const auto& [slots, cap] : *fields) {
      Values& values = cells_[slots.begin];
      for (const Word value : std::span(state.slots).subspan(slots.begin, slots.size()))
        values.range = hull(values.range, {value, value});
      const Word first = state.slots[slots.begin];
      if (values.distinct.size() < kMaxDistinctValues &&
          std::ranges::count(values.distinct, first) == 0)
        values.distinct.push_back(first);
    }
  }
}

std::size_t SeenValues::countFor(Slot cell) const {
  const auto found = cells_.find(cell);
  if (found == cells_.end()) return 1;
  const auto& [range, distinct] = found->second;
  return distinct.size() < kMaxDistinctValues ? distinct.size()
                                              : std::int64_t{range.high} - range.low + 1;
}

ValueRange SeenValues::windowOf(Slot cell) const {
  const auto found = cells_.find(cell);
  const ValueRange range = hull(found != cells_.end() ? found->second.range : kNoValues, {0, 0});
  const auto beyond = [](std::int64_t end, std::int64_t step) {
    return static_cast<Word>(
        std::clamp<std::int64_t>(2 * (end + step), ValueRange().low, ValueRange().high));
  };
  return {beyond(range.low, -1), beyond(range.high, 1)};
}

std::set<Word> SeenValues::alternativesTo(Slot cell, Word value) const {
  std::set<Word> values = {0};
  if (value < ValueRange().high) values.insert(value + 1);
  if (value > 0) values.insert(value - 1);
  if (const auto found = cells_.find(cell); found != cells_.end()) {
    const auto& [range, distinct] = found->second;
    values.insert({range.low, range.high});
    // With few values it may be a kind of thing, and not an amount.
    if (distinct.size() < kMaxDistinctValues) values.insert(distinct.begin(), distinct.end());
  }
  values.erase(value);
  return values;
}

}  // namespace ff::analysis
