#include "compiler/codegen/FunctionBuilder.h"

#include <algorithm>
#include <utility>

namespace ff::codegen {

using Kind = ir::Operand::Kind;

namespace {

bool endsBlock(Opcode opcode) {
  const auto kinds = infoOf(opcode).operands();
  const bool hasTarget = std::ranges::find(kinds, OperandKind::Target) != kinds.end();
  return neverFallsThrough(opcode) || (hasTarget && opcode != Opcode::Offer);
}

}  // namespace

Word takeSlots(std::uint64_t& count, std::uint64_t slots) {
  const std::uint64_t first = std::exchange(count, count + slots);
  return static_cast<Word>(std::min<std::uint64_t>(first, kMaxStateSlots));
}

FunctionBuilder::FunctionBuilder(ir::Function& function, SourceRange range)
    : function_(function), range_(range) {
  function_.blocks.emplace_back();
}

ir::Operand FunctionBuilder::local(Word slots) {
  const Word first = takeSlots(top_, slots);
  function_.frameSlots = std::max(function_.frameSlots, top_);
  return {Kind::Local, first};
}

void FunctionBuilder::copy(ir::Operand to, ir::Operand from, Word slots) {
  if (to == from) return;
  if (slots == 1) {
    emit(Opcode::Move, to, from);
  } else {
    emit(Opcode::Copy, to, from, slots);
  }
}

void FunctionBuilder::call(ir::FunctionId callee) {
  emit(Opcode::Call, ir::Operand{Kind::Function, static_cast<Word>(callee)});
}

FunctionBuilder::Label FunctionBuilder::label() {
  blockOfLabel_.emplace_back();
  return {Kind::Block, static_cast<Word>(blockOfLabel_.size() - 1)};
}

ir::BlockId FunctionBuilder::place(Label label) {
  if (!function_.blocks.back().instructions.empty()) function_.blocks.emplace_back();
  return blockOfLabel_[label.value] = function_.blocks.size() - 1;
}

void FunctionBuilder::finish() {
  for (ir::Block& block : function_.blocks) {
    for (ir::Instruction& instruction : block.instructions) {
      for (ir::Operand& operand : instruction.operands) {
        if (operand.kind == Kind::Block)
          operand.value = static_cast<Word>(blockOfLabel_[operand.value]);
      }
    }
  }
}

void FunctionBuilder::append(const ir::Instruction& instruction) {
  ir::Block& block = function_.blocks.back();
  block.instructions.push_back(instruction);
  block.fallsThrough = !neverFallsThrough(instruction.opcode);
  if (endsBlock(instruction.opcode)) function_.blocks.emplace_back();
}

}  // namespace ff::codegen
