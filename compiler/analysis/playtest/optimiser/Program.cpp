#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

SlotRange Program::slotsOf(const Instruction& instruction, std::size_t operand) const {
  const std::span kinds = instruction.kinds();
  const Slot first = instruction.operands[operand];
  if (kinds[operand] == OperandKind::In || kinds[operand] == OperandKind::Out)
    return {first, first + 1};
  const std::uint32_t last = instruction.operands[kinds.size() - 1];
  const bool isTyped = kinds.back() == OperandKind::Type;
  return {first, first + static_cast<Slot>(isTyped ? book_->slotsOfType(last) : last)};
}

Slot Program::constant(Word value) {
  const auto [entry, isNew] = constants_.try_emplace(value, image_.size());
  if (isNew) image_.push_back(value);
  return entry->second;
}

Slot Program::constantsFor(SlotRange fixed) {
  if (fixed.size() == 1) return constant(image_[fixed.begin]);
  const auto first = static_cast<Slot>(image_.size());
  image_.resize(first + fixed.size());
  std::copy_n(image_.begin() + fixed.begin, fixed.size(), image_.begin() + first);
  return first;
}

bool Program::readsPointee(const Instruction& instruction) {
  return instruction.pointee.size() > 0 && !instruction.hasFixedPointee &&
         instruction.operation != Operation::Store && instruction.operation != Operation::StoreOne;
}

}  // namespace ff::playtest
