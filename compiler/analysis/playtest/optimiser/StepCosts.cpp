#include "compiler/analysis/playtest/optimiser/StepCosts.h"

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {
namespace {

using analysis::AbstractValue;
using analysis::FlowStep;
using analysis::StepId;

/// What the VM charges for work in bulk, of slots or of bytes.
constexpr Word kSlotsPerStep = 16;
/// So the drift of a whole game can at most double a counter's bound.
constexpr Word kDriftPerStep = AbstractValue::kCounterMagnitude / kMaxChargedSteps;
constexpr Word kMaxAssumedBound = std::numeric_limits<Word>::max() / 2;

bool usesPointer(const analysis::Instruction& instruction) {
  return instruction.effect() == SideEffect::Loads || instruction.effect() == SideEffect::Stores;
}

bool makesShortText(const analysis::Instruction& instruction, const FlowStep& step) {
  return instruction.effect() == SideEffect::MakesText && !step.mayFail &&
         step.assumedBound < AbstractValue::kCounterBytes;
}

std::uint64_t costOfSettings(const analysis::Assumptions& assumptions) {
  std::uint64_t steps = 0;
  for (const auto& setting : assumptions.settings) steps += 1 + setting.textBytes;
  return steps;
}

std::uint64_t costOfStep(const analysis::Bytecode& code, const analysis::Assumptions& assumptions,
                         const FlowStep& step) {
  const analysis::Instruction instruction = code.at(step.address);
  if (instruction.effect() == SideEffect::Settings) return 1 + costOfSettings(assumptions);
  if (instruction.effect() == SideEffect::MakesText) {
    const Word bytes = makesShortText(instruction, step) ? step.assumedBound : 0;
    return 1 + bytes / kSlotsPerStep + (instruction.opcode == Opcode::Join ? 0 : bytes);
  }
  // The simulator does not charge for one die or two.
  if (instruction.effect() == SideEffect::Rolls) return 3;
  // A list is gone over twice at most.
  if (infoOf(instruction.opcode).cost() == StepCost::Costly)
    return 1 + 2 * step.pointee.size() / kSlotsPerStep;
  const bool hasOutput = !instruction.operands.empty() && isOutput(instruction.kinds().front());
  const Slot written = hasOutput ? code.slotsOf(instruction, 0).size() : 0;
  return 1 + written / kSlotsPerStep + (step.drift + kDriftPerStep - 1) / kDriftPerStep;
}

}  // namespace

StepCosts::StepCosts(const analysis::Bytecode& code, const analysis::Assumptions& assumptions,
                     const analysis::FlowGraph& flow, std::span<const StepId> order)
    : ranks_(flow.steps.size()), before_(ranks_.size()), after_(ranks_.size()) {
  for (std::uint32_t rank = 0; const StepId id : order) ranks_[id] = rank++;
  for (const StepId id : order) {
    after_[id] = before_[id] + costOfStep(code, assumptions, flow.steps[id]);
    longest_ = std::max(longest_, after_[id]);
    for (const StepId next : flow.steps[id].successors) {
      if (!isBackEdge(id, next)) before_[next] = std::max(before_[next], after_[id]);
    }
  }
}

std::uint32_t StepCosts::saturated(std::uint64_t steps) {
  return std::min<std::uint64_t>(steps, kMaxChargedSteps + 1);
}

bool hasKnownCost(const analysis::Instruction& instruction, const FlowStep& step) {
  return infoOf(instruction.opcode).cost() == StepCost::Cheap || usesPointer(instruction) ||
         makesShortText(instruction, step);
}

bool cannotFail(const FlowStep& step) {
  return !step.mayFail && step.assumedBound <= kMaxAssumedBound;
}

}  // namespace ff::playtest
