#include "compiler/analysis/deep/Dependences.h"

#include <algorithm>

namespace ff::analysis::deep {
namespace {

constexpr std::size_t kMaxStepsInSlice = 200;
constexpr Slot kMaxSlotsFollowed = 8;

}  // namespace

Dependences::Dependences(const Bytecode& code, const FlowGraph& flow, std::span<const Slot> lasting,
                         Allowance& allowance)
    : code_(code),
      steps_(flow.steps),
      lasting_(lasting),
      allowance_(allowance),
      predecessors_(steps_.size()) {
  for (StepId id = 0; id < steps_.size(); ++id) {
    if (steps_[id].body != kNoStep) predecessors_[steps_[id].body].push_back(id);
    if (code.at(steps_[id].address).flow() == ControlFlow::Choose) continue;
    for (const StepId next : steps_[id].successors) predecessors_[next].push_back(id);
  }
}

/// Breadth first, starting with the step itself.
std::vector<StepId> Dependences::stepsBefore(StepId id, bool followsLoops) const {
  std::vector<StepId> found = {id};
  Steps seen = {id};
  for (std::size_t index = 0; index < found.size() && allowance_.spend(); ++index) {
    const FlowStep& step = steps_[found[index]];
    for (const StepId before : predecessors_[found[index]]) {
      const bool goesBack =
          steps_[before].caller == step.caller && steps_[before].address >= step.address;
      if ((followsLoops || !goesBack) && seen.insert(before).second) found.push_back(before);
    }
  }
  return found;
}

const std::vector<Dependences::Guard>& Dependences::guardsOf(StepId id) {
  const auto [entry, isNew] = guards_.try_emplace(id);
  std::vector<Guard>& guards = entry->second;
  if (!isNew) return guards;
  const std::vector<StepId> before = stepsBefore(id, false);
  const Steps leadsThere(before.begin(), before.end());
  for (const StepId each : std::span(before).subspan(1)) {
    const FlowStep& step = steps_[each];
    const Instruction instruction = code_.at(step.address);
    if (instruction.opcode == Opcode::Offer && leadsThere.contains(step.body))
      guards.push_back({each, step.body});
    if (!instruction.isConditionalJump() || step.successors.size() < 2) continue;
    const bool isByFirst = leadsThere.contains(step.successors[0]);
    if (isByFirst != leadsThere.contains(step.successors[1]))
      guards.push_back({each, step.successors[isByFirst ? 0 : 1]});
  }
  return guards;
}

std::vector<SlotRange> Dependences::rangesReadBy(StepId id) const {
  const Instruction instruction = code_.at(steps_[id].address);
  std::vector<SlotRange> ranges;
  if (instruction.effect() == SideEffect::Loads) ranges.push_back(steps_[id].pointee);
  for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
    if (isInput(instruction.kinds()[index]) && !steps_[id].ranges.at(index).isSingle())
      ranges.push_back(code_.slotsOf(instruction, index));
  }
  return ranges;
}

bool Dependences::writes(StepId id, Slot cell) const {
  const auto holds = [&](SlotRange range) { return range.begin <= cell && cell < range.end; };
  const Instruction instruction = code_.at(steps_[id].address);
  for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
    if (isOutput(instruction.kinds()[index]) && holds(code_.slotsOf(instruction, index)))
      return true;
  }
  return instruction.effect() == SideEffect::Stores && holds(steps_[id].pointee);
}

/// The *reaching definitions* of a slot.
std::vector<StepId> Dependences::writersOf(Slot slot, StepId reader) const {
  std::vector<StepId> writers;
  Steps seen;
  for (std::vector<StepId> pending = {reader}; !pending.empty() && allowance_.spend();) {
    const StepId id = pending.back();
    pending.pop_back();
    for (const StepId before : predecessors_[id]) {
      if (seen.insert(before).second) (writes(before, slot) ? writers : pending).push_back(before);
    }
  }
  return writers;
}

/// Its writers and, if it has several, the guards that pick among them.
std::vector<StepId> Dependences::stepsThatSet(Slot slot, StepId reader) {
  const std::vector<StepId> writers = writersOf(slot, reader);
  std::vector<StepId> steps = writers;
  if (writers.size() < 2) return steps;
  const std::vector<StepId> before = stepsBefore(reader, true);
  const Steps leadsOn(before.begin(), before.end());
  const auto rejoins = [&](StepId next) { return leadsOn.contains(next); };
  for (const StepId writer : writers) {
    for (const Guard guard : guardsOf(writer)) {
      if (std::ranges::all_of(steps_[guard.step].successors, rejoins)) steps.push_back(guard.step);
    }
  }
  return steps;
}

const std::set<Slot>& Dependences::cellsReadBy(StepId id) {
  const auto [entry, isNew] = cellsRead_.try_emplace(id);
  std::set<Slot>& cells = entry->second;
  if (!isNew) return cells;
  std::vector<StepId> slice = {id};
  const auto include = [&](StepId step) {
    if (slice.size() < kMaxStepsInSlice && std::ranges::count(slice, step) == 0)
      slice.push_back(step);
  };

  // `slice` grows during the loop.
  for (std::size_t next = 0; next < slice.size();) {
    const StepId reader = slice[next++];
    for (const SlotRange range : rangesReadBy(reader)) {
      if (code_.isConstant(range.begin)) continue;
      code_.forEachCell(range, [&](SlotRange cell) {
        if (std::ranges::binary_search(lasting_, cell.begin)) {
          cells.insert(cell.begin);
        } else if (range.size() <= kMaxSlotsFollowed) {
          std::ranges::for_each(stepsThatSet(cell.begin, reader), include);
        }
      });
    }
  }
  return cells;
}

}  // namespace ff::analysis::deep
