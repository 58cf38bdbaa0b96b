#include "compiler/analysis/slice/RollBlock.h"

#include <algorithm>

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxStepsInBlock = 48;

/// A block neither loops nor waits for the reader, and it changes nothing but slots.
bool canStandInBlock(const Bytecode& code, const SlicedSection& sliced, StepId id) {
  const FlowStep& step = sliced.flow.steps[id];
  if (sliced.slice.byStep[id].startsLoop || step.inspectsTypedText) return false;
  const Instruction instruction = code.at(step.address);
  using enum SideEffect;
  const SideEffect effect = instruction.effect();
  return (instruction.flow() == ControlFlow::Next || instruction.isConditionalJump()) &&
         (effect == None || effect == Loads || effect == Stores || effect == Rolls);
}

}  // namespace

std::vector<StepId> endsOfRollBlock(const Bytecode& code, const SlicedSection& sliced,
                                    StepId roll) {
  if (!canStandInBlock(code, sliced, roll)) return {};
  const std::vector<ProgramSlice::StepInfo>& byStep = sliced.slice.byStep;
  // The cells that the block has brought to life: the totals, and what is worked out from them.
  std::vector<Slot> temporaries;
  std::vector<StepId> steps = {roll};
  std::vector<StepId> ends;
  bool dropsTotals = false;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const StepId id = steps[index];
    const bool holdsTotals = std::ranges::any_of(
        temporaries, [&](Slot cell) { return byStep[id].live.capOf(cell) != kDead; });
    if (id != roll && (!holdsTotals || index >= kMaxStepsInBlock || sliced.cuts.contains(id) ||
                       !canStandInBlock(code, sliced, id))) {
      ends.push_back(id);
      dropsTotals |= std::ranges::all_of(byStep[roll].demand.touched,
                                         [&](Slot cell) {
                                           return byStep[id].live.capOf(cell) == kDead ||
                                                  byStep[roll].live.capOf(cell) != kDead;
                                         }) ||
                     !holdsTotals;
      continue;
    }
    std::ranges::copy_if(byStep[id].demand.touched, std::back_inserter(temporaries),
                         [&](Slot cell) { return byStep[roll].live.capOf(cell) == kDead; });
    for (const StepId successor : sliced.flow.steps[id].successors) {
      const StepId next = byStep[successor].firstNeeded;
      if (std::ranges::find(steps, next) == steps.end()) steps.push_back(next);
    }
  }
  return dropsTotals ? ends : std::vector<StepId>();
}

}  // namespace ff::analysis
