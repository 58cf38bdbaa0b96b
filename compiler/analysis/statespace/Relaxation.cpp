#include "compiler/analysis/statespace/Relaxation.h"

#include <algorithm>

namespace ff::analysis {
namespace {

std::vector<ValueRange> windowsOf(const Reduction& reduction, const Precision& precision) {
  std::vector<ValueRange> windows(reduction.slots.size(), kUsualWindow);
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

Reduction relax(Reduction reduction, const Precision& precision,
                const std::set<KernelId>& coarseKernels) {
  reduction.windows = windowsOf(reduction, precision);
  const std::vector<Slot> lasting = lastingCellsOf(reduction);
  const auto isForgotten = [&](const StateField& field) {
    return reduction.windows[field.slots.begin].isEmpty();
  };
  for (KernelId index = 0; index < reduction.kernels.size(); ++index) {
    Kernel& kernel = reduction.kernels[index];
    for (SiteId id = 0; id < kernel.sites.size(); ++id) {
      KernelSite& site = kernel.sites[id];
      // The regions on either side hand these cells over, so they must be in the state there.
      const bool dropsLocals = coarseKernels.contains(index) &&
                               site.kind != KernelSite::Kind::Entry &&
                               site.kind != KernelSite::Kind::Leave;
      const auto isDropped = [&](const StateField& field) {
        return isForgotten(field) ||
               (dropsLocals && !std::ranges::binary_search(lasting, field.slots.begin));
      };
      std::ranges::copy_if(site.fields, std::back_inserter(kernel.facts[id].forgotten), isDropped);
      std::erase_if(site.fields, isDropped);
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
  if (windows.empty()) return;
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
