#include "compiler/analysis/solve/strategy/Scope.h"

#include <algorithm>

#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {

Reduction withOwnKernels(Reduction reduction) {
  std::vector<bool> isTaken(reduction.kernels.size());
  const StrongComponents components = componentsOf(reduction);
  for (RegionId id = 0; id < reduction.regions.size(); ++id) {
    Region& region = reduction.regions[id];
    const bool isInCycle = components[components.indexOf(id)].size() > 1;
    if (region.steps.empty() || region.isDiceLoop || isInCycle) continue;
    if (isTaken[region.kernel]) {
      reduction.kernels.push_back(reduction.kernels[region.kernel]);
      region.kernel = reduction.kernels.size() - 1;
    } else {
      isTaken[region.kernel] = true;
    }
  }
  return reduction;
}

std::vector<bool> scopeOf(const Reduction& reduction, Slot cell,
                          const std::set<RegionId>& regions) {
  std::vector<std::vector<RegionId>> sources(reduction.regions.size());
  std::vector<std::vector<RegionId>> users(reduction.kernels.size());
  for (RegionId id = 0; id < reduction.regions.size(); ++id) {
    const Region& region = reduction.regions[id];
    if (region.steps.empty()) continue;
    for (const RegionId next : region.successors) sources[next].push_back(id);
    const std::vector<SlotRange>& own = *reduction.kernels[region.kernel].cells;
    if (std::ranges::count(own, cell, &SlotRange::begin) > 0) users[region.kernel].push_back(id);
  }
  std::vector<bool> scope(reduction.regions.size());
  for (std::vector<RegionId> pending(regions.begin(), regions.end()); !pending.empty();) {
    const RegionId id = pending.back();
    pending.pop_back();
    if (scope[id]) continue;
    scope[id] = true;
    for (const std::vector<RegionId>* more : {&sources[id], &users[reduction.regions[id].kernel]})
      pending.insert(pending.end(), more->begin(), more->end());
  }
  return scope;
}

}  // namespace ff::analysis
