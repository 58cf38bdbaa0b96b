#include "compiler/analysis/statespace/Relaxation.h"

#include <algorithm>

namespace ff::analysis {
namespace {

std::vector<ValueRange> windowsOf(const Reduction& reduction, const Precision& precision) {
  std::vector<ValueRange> windows(reduction.slots.size(), kUsualWindow);
  for (const auto& [cell, window] : precision) windows[cell] = window;
  for (const SlotRange cell : reduction.longCells)
    std::fill_n(windows.begin() + cell.begin + 1, cell.size() - 1, windows[cell.begin]);
  for (const Kernel& kernel : reduction.kernels) {
    for (const KernelSite& site : kernel.sites) {
      // The next region is read from the state, so the state must hold it.
      if (site.opcode == Opcode::GotoValue) windows[site.operands[0]] = {};
    }
  }
  return windows;
}

struct CellSplit {
  CellSplit(const std::vector<SlotRange>& cells, auto isDropped) {
    std::vector<SlotRange> out;
    std::vector<SlotRange> in;
    std::ranges::partition_copy(cells, std::back_inserter(out), std::back_inserter(in), isDropped);
    dropped = std::make_shared<const std::vector<SlotRange>>(std::move(out));
    kept = std::make_shared<const std::vector<SlotRange>>(std::move(in));
  }

  SiteFields::Cells dropped;
  SiteFields::Cells kept;
};

}  // namespace

Reduction relax(Reduction reduction, const Precision& precision,
                const std::set<KernelId>& coarseKernels, const Scopes& scopes) {
  // The original stays in memory beside it.
  reduction.bytes *= 2;
  reduction.windows = windowsOf(reduction, precision);
  const std::vector<Slot> lasting = lastingCellsOf(reduction);
  const auto isForgottenIn = [&](RegionId region, SlotRange cell) {
    const auto scope = scopes.find(cell.begin);
    return reduction.windows[cell.begin].isEmpty() ||
           (scope != scopes.end() && !scope->second[region]);
  };
  std::vector<RegionId> someRegion(reduction.kernels.size());
  for (RegionId id = 0; id < reduction.regions.size(); ++id) {
    if (!reduction.regions[id].steps.empty()) someRegion[reduction.regions[id].kernel] = id;
  }
  for (KernelId index = 0; index < reduction.kernels.size(); ++index) {
    Kernel& kernel = reduction.kernels[index];
    const bool isCoarse = coarseKernels.contains(index);
    const auto isForgotten = [&](SlotRange cell) { return isForgottenIn(someRegion[index], cell); };
    // The regions on either side hand the kernel's own cells over, so they must be in the state
    // there.
    const CellSplit atEdges(*kernel.cells, isForgotten);
    const CellSplit inside(*kernel.cells, [&](SlotRange cell) {
      return isForgotten(cell) || (isCoarse && !std::ranges::binary_search(lasting, cell.begin));
    });
    for (SiteId id = 0; id < kernel.sites.size(); ++id) {
      KernelSite& site = kernel.sites[id];
      const bool isEdge =
          site.kind == KernelSite::Kind::Entry || site.kind == KernelSite::Kind::Leave;
      const CellSplit& split = isEdge ? atEdges : inside;
      kernel.facts[id].forgotten = site.fields.among(split.dropped);
      site.fields = site.fields.among(split.kept);
    }
    kernel.sites.push_back({KernelSite::Kind::Fork});
    kernel.facts.emplace_back();
  }
  for (RegionId id = 0; id < reduction.regions.size(); ++id) {
    Region& region = reduction.regions[id];
    if (region.steps.empty()) continue;
    std::erase_if(region.context,
                  [&](const StateField& field) { return isForgottenIn(id, field.slots); });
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
