#include "compiler/backend/ir/FunctionBuilder.h"

#include <algorithm>
#include <utility>

namespace ff::backend {

using Kind = ir::Operand::Kind;

namespace {

/// Most sections have no more instructions than this.
constexpr std::size_t kUsualSize = 16;

/// A block can hold an offer and a `Choose`, since the offer itself names the choice's body.
bool endsBlock(Opcode opcode) {
  return !has(opcode, ControlFlow::Next) && !has(opcode, ControlFlow::Choose);
}

}  // namespace

Word takeSlots(std::uint64_t& count, std::uint64_t slots) {
  const std::uint64_t first = std::exchange(count, count + slots);
  return static_cast<Word>(std::min<std::uint64_t>(first, kMaxStateSlots));
}

FunctionBuilder::FunctionBuilder(ir::Function& function, SourceRange range)
    : function_(function), range_(range) {
  instructions_.reserve(kUsualSize);
  blockEnds_.reserve(kUsualSize);
  blockOfLabel_.reserve(kUsualSize);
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
  endBlock();
  isUnreachable_ = false;
  return blockOfLabel_[label.value] = blockEnds_.size();
}

void FunctionBuilder::finish() {
  for (ir::Instruction& instruction : instructions_) {
    for (ir::Operand& operand : instruction.operands) {
      if (operand.kind == Kind::Block)
        operand.value = static_cast<Word>(blockOfLabel_[operand.value]);
    }
  }
  function_.blocks.reserve(blockEnds_.size());
  auto first = instructions_.begin();
  for (const std::uint32_t end : blockEnds_) {
    const auto last = instructions_.begin() + end;
    function_.blocks.push_back({{first, last}, !neverFallsThrough(std::prev(last)->opcode)});
    first = last;
  }
}

void FunctionBuilder::append(const ir::Instruction& instruction) {
  if (isUnreachable_) return;
  instructions_.push_back(instruction);
  isUnreachable_ = neverFallsThrough(instruction.opcode);
  if (endsBlock(instruction.opcode)) endBlock();
}

/// Does nothing if the block is empty.
void FunctionBuilder::endBlock() {
  if (instructions_.size() > (blockEnds_.empty() ? 0 : blockEnds_.back()))
    blockEnds_.push_back(instructions_.size());
}

}  // namespace ff::backend
