#include "compiler/analysis/statespace/Relaxation.h"

#include <algorithm>
#include <set>

namespace ff::analysis {
namespace {

std::vector<ValueRange> windowsOf(const Reduction& reduction, const Precision& precision) {
  std::vector<ValueRange> windows(reduction.slots.size());
  for (const auto& [cell, window] : precision) windows[cell] = window;
  const auto spread = [&](const StateFields& fields) {
    for (const auto& [slots, cap] : fields)
      std::fill_n(windows.begin() + slots.begin + 1, slots.size() - 1, windows[slots.begin]);
  };
  for (const Kernel& kernel : reduction.kernels) {
    for (const KernelSite& site : kernel.sites) {
      spread(site.fields);
      // The next region is read from the state, so the state must hold it.
      if (site.opcode == Opcode::GotoValue) windows[site.operands[0]] = {};
    }
  }
  return windows;
}

}  // namespace

Reduction relax(Reduction reduction, const Precision& precision) {
  reduction.windows = windowsOf(reduction, precision);
  const auto isForgotten = [&](const StateField& field) {
    return reduction.windows[field.slots.begin].isEmpty();
  };
  for (Kernel& kernel : reduction.kernels) {
    for (SiteId id = 0; id < kernel.sites.size(); ++id) {
      StateFields& fields = kernel.sites[id].fields;
      std::ranges::copy_if(fields, std::back_inserter(kernel.facts[id].forgotten), isForgotten);
      std::erase_if(fields, isForgotten);
    }
    kernel.sites.push_back({KernelSite::Kind::Fork});
    kernel.facts.emplace_back();
  }
  for (Region& region : reduction.regions) {
    if (region.steps.empty()) continue;
    std::erase_if(region.context, isForgotten);
    region.steps.push_back(region.steps.front());
    region.exitTargets.push_back(kComputedRegion);
  }
  return reduction;
}

void dropValuesOutside(const std::vector<ValueRange>& windows, const StateFields& fields,
                       Word* slots) {
  for (const auto& [range, cap] : fields) {
    for (Slot slot = range.begin; slot < range.end; ++slot) {
      if (!windows[slot].holds(std::min(slots[slot], cap))) slots[slot] = kAnyValue;
    }
  }
}

std::vector<Slot> lastingCellsOf(const Reduction& reduction) {
  std::set<Slot> cells;
  for (RegionId id = 0; id < reduction.flows.size(); ++id) {
    const Region& region = reduction.regions[id];
    if (region.steps.empty()) continue;
    for (const StateField& field : region.context) cells.insert(field.slots.begin);
    for (const StateField& field : reduction.kernels[region.kernel].sites.front().fields)
      cells.insert(field.slots.begin);
  }
  return {cells.begin(), cells.end()};
}

}  // namespace ff::analysis
