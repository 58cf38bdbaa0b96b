#include "compiler/analysis/slice/Drift.h"

#include <set>

#include "compiler/analysis/flow/StrongComponents.h"
#include "compiler/analysis/slice/ProgramSlice.h"
#include "vm/TextPool.h"

namespace ff::analysis {
namespace {

/// A game keeps only the texts that some slot holds, so each such slot gets its share of the pool.
double textLimitOf(const Bytecode& code, const std::vector<FlowGraph>& flows) {
  std::set<SlotRange> written;
  for (const FlowGraph& flow : flows) {
    for (const FlowStep& step : flow.steps) {
      if (!step.handlesMadeText) continue;
      const Instruction instruction = code.at(step.address);
      if (instruction.effect() == SideEffect::Stores) written.insert(step.pointee);
      if (!instruction.operands.empty() && isOutput(instruction.kinds().front()))
        written.insert(code.slotsOf(instruction, 0));
    }
  }
  // One more for the text that is being made.
  std::size_t holders = 1;
  for (Slot counted = 0; const auto [begin, end] : written) {
    holders += std::max(end, counted) - std::max(begin, counted);
    counted = std::max(end, counted);
  }
  const std::size_t share = std::max(kMaxTextPoolBytes / holders, TextPool::kOverheadBytes);
  return static_cast<double>(std::min(share - TextPool::kOverheadBytes, kMaxTextBytes));
}

/// A value whose bound is `n` times a counter's takes up `n` times the drift.
double headroomOf(double bound, double counterBound, double limit) {
  return counterBound * ((limit / bound) - 1);
}

/// By step: whether it lies on a cycle of steps that `isPassable` allows.
std::vector<bool> findCycles(const FlowGraph& flow, auto isPassable) {
  const StrongComponents components(flow.steps.size(), [&](StepId id) {
    return isPassable(id) ? std::span(flow.steps[id].successors) : std::span<const StepId>();
  });
  std::vector<bool> isOnCycle(flow.steps.size());
  for (StepId id = 0; id < flow.steps.size(); ++id)
    isOnCycle[id] = components[components.indexOf(id)].size() > 1;
  return isOnCycle;
}

}  // namespace

DriftAnalysis::DriftAnalysis(const Bytecode& code, const Assumptions& assumptions,
                             std::vector<FlowGraph>& flows)
    : code_(code), textLimit_(textLimitOf(code, flows)) {
  numbers_.drifts.resize(flows.size());
  texts_.drifts.resize(flows.size());
  std::vector<FlowStep*> textSteps;
  Word longest = 0;
  bool trustsTexts = assumptions.trustsCounters;
  for (FlowGraph& flow : flows) {
    for (FlowStep& step : flow.steps) {
      if (step.assumedBound == 0) continue;
      const bool isTrusted = assumptions.trustsCounters &&
                             !std::ranges::binary_search(assumptions.distrusted, step.address);
      if (makesText(step)) {
        textSteps.push_back(&step);
        trustsTexts &= isTrusted;
        longest = std::max(longest, step.assumedBound);
      } else if (!isTrusted) {
        step.mayFail = true;
      }
    }
  }
  // Texts fill the pool together, so if one is in doubt then all are.
  if (longest >= textLimit_ || (longest >= AbstractValue::kCounterBytes && !trustsTexts)) {
    for (FlowStep* step : textSteps) step->mayFail = true;
  }
}

bool DriftAnalysis::makesText(const FlowStep& step) const {
  return code_.at(step.address).effect() == SideEffect::MakesText;
}

void DriftAnalysis::addSection(Word section, const FlowGraph& flow, const ProgramSlice& slice) {
  for (const StepId id : slice.order) {
    const FlowStep& step = flow.steps[id];
    if (step.assumedBound == 0 || step.mayFail) continue;
    const StepDemand& demand = slice.byStep[id].demand;
    const bool isChecked = makesText(step)
                               ? demand.isNeeded || step.assumedBound < AbstractValue::kCounterBytes
                               : demand.resultCap == kUncapped;
    if (isChecked) continue;
    const double headroom =
        makesText(step)
            ? headroomOf(step.assumedBound, AbstractValue::kCounterBytes, textLimit_)
            : headroomOf(step.assumedBound, AbstractValue::kCounterMagnitude, ValueRange().high);
    uncheckedSteps_.push_back({section, id, headroom});
    accountOf(step).headroom = std::min(accountOf(step).headroom, headroom);
  }
  if (std::ranges::any_of(flow.steps, &FlowStep::drift)) addDrifts(section, flow, slice);
}

void DriftAnalysis::addDrifts(Word section, const FlowGraph& flow, const ProgramSlice& slice) {
  const auto goesStraightOn = [&](StepId id) {
    const Instruction instruction = code_.at(flow.steps[id].address);
    const bool waits =
        instruction.effect() == SideEffect::Rolls ||
        (instruction.effect() == SideEffect::Asks && instruction.opcode != Opcode::AskText);
    return !waits || !slice.byStep[id].demand.isNeeded;
  };
  const std::vector<bool> isInLoop = findCycles(flow, [](StepId /*id*/) { return true; });
  const std::vector<bool> repeatsWithoutWaiting = findCycles(flow, goesStraightOn);
  for (const StepId id : slice.order) {
    const FlowStep& step = flow.steps[id];
    if (step.drift == 0) continue;
    Drift& drift = accountOf(step).drifts[section];
    // A transition can pass a step once on its way to a loop's head, and once after it.
    if (isInLoop[id]) drift.perTransition += 2.0 * step.drift;
    if (repeatsWithoutWaiting[id]) drift.perStep += step.drift;
    if (!isInLoop[id]) drift.perVisit += step.drift;
  }
}

Drift DriftAnalysis::driftIn(Word section) const {
  const auto shareOf = [&](double Drift::* part) {
    return (numbers_.drifts[section].*part / std::max(numbers_.headroom, 1.0)) +
           (texts_.drifts[section].*part / std::max(texts_.headroom, 1.0));
  };
  return {shareOf(&Drift::perVisit), shareOf(&Drift::perTransition), shareOf(&Drift::perStep)};
}

}  // namespace ff::analysis
