#include "compiler/analysis/playtest/optimiser/Folding.h"

#include "compiler/analysis/slice/AbstractValue.h"

namespace ff::playtest {
namespace {

std::optional<Word> constantAt(const Program& program, const Instruction& instruction,
                               std::size_t operand) {
  const Slot slot = instruction.operands[operand];
  return program.isConstant(slot) ? std::optional(program.image()[slot]) : std::nullopt;
}

bool holds(Operation comparison, Word a, Word b) {
  return analysis::assuming(static_cast<Opcode>(comparison), true, {a, a}, {b, b}).has_value();
}

/// Nothing if it fails, or needs more than its two inputs.
std::optional<Word> resultOf(const Program& program, const Instruction& instruction, Word a,
                             Word b) {
  using enum Operation;
  using analysis::AbstractValue;
  switch (instruction.operation) {
    case Equal:
    case NotEqual:
    case Less:
    case LessEqual: return holds(instruction.operation, a, b) ? 1 : 0;
    case Element: {
      const bool isInTable = instruction.hasFixedPointee &&
                             instruction.pointee.begin == static_cast<Slot>(a) && b >= 1 &&
                             b <= program.image()[a];
      if (!isInTable) return std::nullopt;
      return a + 1 + (b - 1) * static_cast<Word>(instruction.operands[3]);
    }
    default: {
      const analysis::AbstractResult result =
          analysis::calculate(static_cast<Opcode>(instruction.operation), AbstractValue::exactly(a),
                              AbstractValue::exactly(b));
      const bool isSure = !result.mayFail && result.assumedBound == 0;
      return isSure ? std::optional(result.value.range.low) : std::nullopt;
    }
  }
}

/// The slot that a `LoadOne` or a `StoreOne` reaches, if its pointer is a constant.
std::optional<Slot> slotReached(const Program& program, const Instruction& instruction,
                                std::size_t pointerOperand) {
  const std::optional<Word> pointer = constantAt(program, instruction, pointerOperand);
  if (!pointer) return std::nullopt;
  // No game gets to one that points elsewhere.
  const Slot slot = *pointer + instruction.operands[pointerOperand + 1];
  const bool isInside = instruction.pointee.begin <= slot && slot < instruction.pointee.end;
  return isInside ? std::optional(slot) : std::nullopt;
}

}  // namespace

Instruction folded(Program& program, const Instruction& instruction) {
  const Slot result = instruction.operands[0];
  if (instruction.operation == Operation::LoadOne) {
    const std::optional<Slot> slot = slotReached(program, instruction, 1);
    if (!slot) return instruction;
    const bool isFixed = instruction.hasFixedPointee;
    return Instruction::move(result, isFixed ? program.constant(program.image()[*slot]) : *slot);
  }
  if (instruction.operation == Operation::StoreOne) {
    const std::optional<Slot> slot = slotReached(program, instruction, 0);
    return slot ? Instruction::move(*slot, instruction.operands[2]) : instruction;
  }

  const std::span kinds = instruction.kinds();
  if (kinds.size() < 3 || kinds[1] != OperandKind::In || kinds[2] != OperandKind::In)
    return instruction;
  const std::optional<Word> a = constantAt(program, instruction, 1);
  const std::optional<Word> b = constantAt(program, instruction, 2);
  if (instruction.operation == Operation::Add && (a == 0 || b == 0))
    return Instruction::move(result, instruction.operands[a == 0 ? 2 : 1]);
  if (instruction.operation == Operation::Subtract &&
      instruction.operands[1] == instruction.operands[2])
    return Instruction::move(result, program.constant(0));
  const std::optional<Word> value = a && b ? resultOf(program, instruction, *a, *b) : std::nullopt;
  return value ? Instruction::move(result, program.constant(*value)) : instruction;
}

std::optional<bool> resultOfTest(const Program& program, const Instruction& exit) {
  if (exit.flow() != ControlFlow::Branch) return std::nullopt;
  const std::optional<Word> a = constantAt(program, exit, 0);
  const std::optional<Word> b = constantAt(program, exit, 1);
  return a && b ? std::optional(holds(exit.operation, *a, *b)) : std::nullopt;
}

}  // namespace ff::playtest
