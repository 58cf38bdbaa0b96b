#include "compiler/analysis/reduce/Slice.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/reduce/DepthFirst.h"

namespace ff::analysis {

Slicer::Slicer(const Bytecode& code, const Premises& premises, const std::vector<Flow>& flows)
    : code_(code), premises_(premises), flows_(flows), atEntries_(flows.size()) {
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
      Needs needs = std::move(sliceOf(static_cast<Word>(section)).parts.front().needs);
      if (needs == atEntries_[section]) continue;
      atEntries_[section] = std::move(needs);
      for (const std::uint32_t source : sources[section]) isStale[source] = true;
      hasChanged = true;
    }
  }
}

Slice Slicer::sliceOf(Word section) const {
  const std::vector<Step>& steps = flows_[section].steps;
  Slice slice{std::vector<Slice::Part>(steps.size())};
  bool hasLoop = false;
  slice.order = postOrder(
      steps.size(), [&](StepId id) -> const auto& { return steps[id].successors; },
      [&](StepId id) {
        hasLoop = slice.parts[id].startsLoop = true;
        slice.parts[id].firstNeeded = id;
      });

  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (const StepId id : slice.order) hasChanged |= update(slice, section, id) && hasLoop;
  }
  std::ranges::reverse(slice.order);
  return slice;
}

/// Gives whether anything has changed.
bool Slicer::update(Slice& slice, Word section, StepId id) const {
  const Step& step = flows_[section].steps[id];
  const Instruction instruction = code_.at(step.address);
  Slice::Part& part = slice.parts[id];

  Needs needs;
  for (const StepId next : step.successors) needs.absorb(slice.parts[next].needs);
  if (instruction.opcode == Opcode::Goto || instruction.opcode == Opcode::GotoValue) {
    for (const Word exit : destinationsOf(instruction, step, section, premises_))
      needs.absorb(atEntries_[exit]);
  }
  const auto firstNeededAfter = [&](std::size_t way) {
    return slice.parts[step.successors[way]].firstNeeded;
  };
  if (instruction.isConditionalJump() && step.successors.size() > 1)
    part.decides |= firstNeededAfter(0) != firstNeededAfter(1);
  part.duty = demand(code_, premises_, step, part.decides, needs);

  const StepId firstNeeded = part.duty.isNeeded || part.startsLoop ? id : firstNeededAfter(0);
  const bool hasChanged = firstNeeded != part.firstNeeded || needs != part.needs;
  part.firstNeeded = firstNeeded;
  part.needs = std::move(needs);
  return hasChanged;
}

}  // namespace ff::analysis
