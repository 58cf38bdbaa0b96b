#include "compiler/analysis/solve/strategy/Forecast.h"

#include <algorithm>
#include <numeric>

namespace ff::analysis {

Forecast::Forecast(const Reduction& whole, const StateSpace& relaxation)
    : whole_(whole), arrivals_(whole.regions.size()) {
  for (const StateGroup& group : relaxation.groups())
    arrivals_[group.region] += static_cast<double>(group.arrivals.size());
  for (KernelId kernel = 0; kernel < whole.kernels.size(); ++kernel)
    nodes_.push_back(static_cast<double>(relaxation.graphOfKernel(kernel).graph.size()));
  present_ = total();
}

void Forecast::keep(Slot cell, double growth, const std::function<bool(RegionId)>& isAdded) {
  const auto isCell = [&](const StateField& field) { return field.slots.begin == cell; };
  std::vector<bool> hasGrown(nodes_.size());
  for (RegionId id = 0; id < arrivals_.size(); ++id) {
    if (arrivals_[id] == 0 || !isAdded(id)) continue;
    const Region& region = whole_.regions[id];
    const bool isOwn =
        std::ranges::any_of(whole_.kernels[region.kernel].sites.front().fields, isCell);
    if (isOwn || std::ranges::any_of(region.context, isCell)) arrivals_[id] *= growth;
    if (isOwn && !hasGrown[region.kernel]) nodes_[region.kernel] *= growth;
    if (isOwn) hasGrown[region.kernel] = true;
  }
}

double Forecast::total() const {
  constexpr double kArrivalsPerNode = 6;
  return std::reduce(arrivals_.begin(), arrivals_.end()) +
         (kArrivalsPerNode * std::reduce(nodes_.begin(), nodes_.end()));
}

}  // namespace ff::analysis
