#include "compiler/analysis/playtest/optimiser/Tables.h"

#include "compiler/analysis/slice/AbstractValue.h"

namespace ff::playtest {
namespace {

using analysis::ValueRange;

ValueRange valuesWrittenBy(const Program& program, const Instruction& instruction) {
  if (instruction.operation == Operation::Clear) return {0, 0};
  const Slot source = instruction.operands[1];
  if (instruction.operation != Operation::Move || !program.isConstant(source)) return {};
  return {program.image()[source], program.image()[source]};
}

/// By slot: the values that a read may find.
std::vector<ValueRange> valuesOfSlots(const Program& program, const SlotSet& readBeforeWritten) {
  std::vector<ValueRange> values(program.stateSlots(), analysis::kNoValues);
  for (Slot slot = 0; slot < values.size(); ++slot) {
    if (readBeforeWritten.has(slot)) values[slot] = {0, 0};
  }
  program.forEachInstruction([&](const Instruction& instruction) {
    const ValueRange written = valuesWrittenBy(program, instruction);
    program.forEachWritten(instruction, [&](SlotRange slots) {
      for (Slot slot = slots.begin; slot < slots.end; ++slot)
        values[slot] = hull(values[slot], written);
    });
  });
  return values;
}

/// False if it reads nothing that is fixed.
bool readFromImage(Program& program, Instruction& instruction, const SlotSet& varying) {
  bool hasChanged = Program::readsPointee(instruction) && !varying.hasAnyOf(instruction.pointee);
  instruction.hasFixedPointee |= hasChanged;
  for (std::size_t index = 0; index < instruction.kinds().size(); ++index) {
    Slot& operand = instruction.operands[index];
    if (!isInput(instruction.kinds()[index]) || program.isConstant(operand)) continue;
    const SlotRange slots = program.slotsOf(instruction, index);
    if (varying.hasAnyOf(slots)) continue;
    operand = program.constantsFor(slots);
    hasChanged = true;
  }
  return hasChanged;
}

}  // namespace

void shareFixedSlots(Program& program, const SlotSet& readBeforeWritten) {
  SlotSet varying(program.stateSlots());
  for (Slot slot = 0; const ValueRange values : valuesOfSlots(program, readBeforeWritten)) {
    if (values.isSingle()) {
      program.fix(slot, values.low);
    } else {
      varying.add({slot, slot + 1});
    }
    ++slot;
  }

  for (const std::uint32_t id : program.order) {
    for (Block& block : program.graphs[id]) {
      for (Instruction& instruction : block.instructions) {
        if (readFromImage(program, instruction, varying)) program.hasChanged[id] = true;
      }
    }
  }
}

}  // namespace ff::playtest
