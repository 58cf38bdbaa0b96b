#include "compiler/analysis/slice/FixedSlots.h"

#include <algorithm>

namespace ff::analysis {
namespace {

ValueRange valuesWrittenBy(const Instruction& instruction, const FlowStep& step) {
  if (instruction.opcode == Opcode::Clear) return {0, 0};
  const bool copies = instruction.opcode == Opcode::Move || instruction.opcode == Opcode::Copy;
  return copies ? step.ranges[1] : ValueRange();
}

}  // namespace

std::vector<std::optional<Word>> findFixedSlots(const Bytecode& code,
                                                const Assumptions& assumptions,
                                                const std::vector<FlowGraph>& flows,
                                                const LiveCells& liveAtStart) {
  std::vector<ValueRange> values(code.stateSlots(), kNoValues);
  const auto add = [&](SlotRange slots, ValueRange written) {
    // A long list is one cell, and is never taken to be fixed.
    code.forEachCell(slots, [&](SlotRange cell) {
      values[cell.begin] = cell.size() > 1 ? ValueRange() : hull(values[cell.begin], written);
    });
  };
  for (const auto& [cell, cap] : liveAtStart.all()) add({cell, cell + 1}, {0, 0});
  for (const auto& [slot, value, textBytes] : assumptions.settings)
    add({slot, slot + 1}, {value, value});
  for (const FlowGraph& flow : flows) {
    for (const FlowStep& step : flow.steps) {
      const Instruction instruction = code.at(step.address);
      if (instruction.effect() == SideEffect::Stores) add(step.pointee, {});
      for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
        if (isOutput(instruction.kinds()[index]))
          add(code.slotsOf(instruction, index), valuesWrittenBy(instruction, step));
      }
    }
  }
  std::vector<std::optional<Word>> fixed(values.size());
  std::ranges::transform(values, fixed.begin(), [](ValueRange range) {
    return range.isSingle() ? std::optional(range.low) : std::nullopt;
  });
  return fixed;
}

}  // namespace ff::analysis
