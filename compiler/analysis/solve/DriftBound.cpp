#include "compiler/analysis/solve/DriftBound.h"

namespace ff::analysis {

DriftBound::DriftBound(StateSpace& space) : space_(space) {
  const Reduction& reduction = space.reduction();
  if (!reduction.uncheckedSteps.empty() && reduction.windows.empty())
    byGroup_.resize(space.groups().size());
}

double DriftBound::perEdge(GroupId group) const {
  return space_.graphOf(group).pace.driftPerEdge(space_.regionOf(group).drift);
}

double DriftBound::mostAfter(GroupId group) const {
  double most = 0;
  for (const GroupId next : space_.groups()[group].successors)
    most = std::max(most, byGroup_[next]);
  return most;
}

void DriftBound::addGroup(GroupId group, double horizon) {
  if (!isActive()) return;
  const double inside = needsHorizon(group) ? perEdge(group) * horizon : 0;
  byGroup_[group] =
      std::max(byGroup_[group], space_.regionOf(group).drift.perVisit + inside + mostAfter(group));
}

void DriftBound::addCycle(std::span<const GroupId> groups, double horizon) {
  if (!isActive()) return;
  double perStep = 0;
  double after = 0;
  for (const GroupId group : groups) {
    perStep = std::max(perStep, space_.regionOf(group).drift.perVisit + perEdge(group));
    after = std::max(after, mostAfter(group));
  }
  const double drift = after + (perStep > 0 ? perStep * horizon : 0);
  for (const GroupId group : groups) byGroup_[group] = std::max(byGroup_[group], drift);
}

}  // namespace ff::analysis
