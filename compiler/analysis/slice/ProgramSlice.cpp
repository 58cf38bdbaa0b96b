#include "compiler/analysis/slice/ProgramSlice.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/flow/PostOrder.h"

namespace ff::analysis {

Slicer::Slicer(const Bytecode& code, const Assumptions& assumptions,
               const std::vector<FlowGraph>& flows, ReductionBudget& budget)
    : code_(code),
      assumptions_(assumptions),
      flows_(flows),
      budget_(budget),
      atEntries_(flows.size()) {
  const auto exitsOf = [&](std::uint32_t section) -> const auto& { return flows[section].exits; };
  const std::vector<std::uint32_t> sections =
      postOrder(flows.size(), exitsOf, [](std::uint32_t /*section*/) {});
  std::vector<std::vector<std::uint32_t>> sources(flows.size());
  for (const std::uint32_t section : sections) {
    for (const Word exit : flows[section].exits) sources[exit].push_back(section);
  }

  std::vector<bool> isStale(flows.size(), true);
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (const std::uint32_t section : sections) {
      if (!isStale[section]) continue;
      isStale[section] = false;
      if (!atEntries_[section].merge(sliceOf(static_cast<Word>(section)).byStep.front().live))
        continue;
      for (const std::uint32_t source : sources[section]) isStale[source] = true;
      hasChanged = true;
    }
  }
}

ProgramSlice Slicer::sliceOf(Word section) const {
  const std::vector<FlowStep>& steps = flows_[section].steps;
  // This allows for the other tables by step, here and in the stages that read a slice.
  constexpr std::size_t kBytesPerStep = sizeof(ProgramSlice::StepInfo) + 80;
  ProgramSlice slice{ReductionBudget::Lease(budget_)};
  slice.lease.add(steps.size() * kBytesPerStep);
  slice.byStep.resize(steps.size());
  bool hasLoop = false;
  slice.order = postOrder(
      steps.size(), [&](StepId id) -> const auto& { return steps[id].successors; },
      [&](StepId id) {
        hasLoop = slice.byStep[id].startsLoop = true;
        slice.byStep[id].firstNeeded = id;
      });

  // A step is updated again only if a successor has changed since.
  std::vector<std::size_t> updatedAt(steps.size());
  std::vector<std::size_t> changedAt(steps.size());
  std::size_t now = 0;
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (const StepId id : slice.order) {
      const auto isNewer = [&](StepId next) { return changedAt[next] >= updatedAt[id]; };
      if (updatedAt[id] != 0 && std::ranges::none_of(steps[id].successors, isNewer)) continue;
      updatedAt[id] = ++now;
      if (!update(slice, section, id)) continue;
      changedAt[id] = now;
      hasChanged = hasLoop;
    }
  }
  std::ranges::reverse(slice.order);
  return slice;
}

/// Recomputes one step from its successors. Returns whether anything has changed.
bool Slicer::update(ProgramSlice& slice, Word section, StepId id) const {
  constexpr std::size_t kWorkPerUpdate = 10;
  const FlowStep& step = flows_[section].steps[id];
  const Instruction instruction = code_.at(step.address);
  ProgramSlice::StepInfo& info = slice.byStep[id];

  LiveCells live;
  for (const StepId next : step.successors) live.merge(slice.byStep[next].live);
  if (instruction.flow() == ControlFlow::Goto) {
    for (const Word exit : destinationsOf(instruction, step, section, assumptions_)) {
      budget_.spend(kWorkPerUpdate);
      live.merge(atEntries_[exit]);
    }
  }
  budget_.spend(kWorkPerUpdate * (1 + step.successors.size()));
  const auto firstNeededAfter = [&](std::size_t side) {
    return slice.byStep[step.successors[side]].firstNeeded;
  };
  if (instruction.isConditionalJump() && step.successors.size() > 1)
    info.isRelevantBranch |= firstNeededAfter(0) != firstNeededAfter(1);
  slice.lease.release(info.demand.touched.size() * sizeof(Slot));
  info.demand = propagateDemand(code_, assumptions_, step, info.isRelevantBranch, live);
  slice.lease.add(info.demand.touched.size() * sizeof(Slot));
  budget_.spend(info.demand.touched.size());

  const StepId firstNeeded = info.demand.isNeeded || info.startsLoop ? id : firstNeededAfter(0);
  const bool hasGrown = info.live.merge(live);
  return std::exchange(info.firstNeeded, firstNeeded) != firstNeeded || hasGrown;
}

}  // namespace ff::analysis
