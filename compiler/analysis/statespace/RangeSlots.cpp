#include "compiler/analysis/statespace/RangeSlots.h"

#include <algorithm>

#include "vm/Faults.h"
#include "vm/Interpreter.h"

namespace ff::analysis {
namespace {

constexpr ValueRange kAllValues;

/// Not an intersection, since a value that has been capped may lie below its true range.
ValueRange clampedTo(ValueRange range, ValueRange limits) {
  return {std::clamp(range.low, limits.low, limits.high),
          std::clamp(range.high, limits.low, limits.high)};
}

/// The slots within `pointee` that lie `offset` past a pointer.
SlotRange slotsPast(ValueRange pointer, std::int64_t offset, SlotRange pointee) {
  const auto inside = [&](std::int64_t slot) {
    return static_cast<Slot>(std::clamp<std::int64_t>(slot, pointee.begin, pointee.end));
  };
  return {inside(pointer.low + offset), inside(pointer.high + offset + 1)};
}

ValueRange elementsOf(ValueRange list, ValueRange indexes, std::int64_t stride) {
  const auto slotOf = [&](std::int64_t first, std::int64_t index) {
    return static_cast<Word>(
        std::clamp<std::int64_t>(first + 1 + ((index - 1) * stride), 0, kAllValues.high));
  };
  return {slotOf(list.low, indexes.low), slotOf(list.high, indexes.high)};
}

}  // namespace

RangeSlots::RangeSlots(const Book& book, State& state)
    : book_(book), state_(state), widest_(state.slots.size()) {
  for (const format::Variable* variable : *book.data().variables()) {
    const format::Type& type = book.type(variable->type());
    if (type.kind() == format::TypeKind::List)
      widest_[variable->slot()] = {0, static_cast<Word>(type.capacity())};
  }
  ranges_ = widest_;
}

void RangeSlots::set(Slot slot, ValueRange range) {
  state_.slots[slot] = range.isSingle() ? range.low : kAnyValue;
  if (state_.slots[slot] != kAnyValue) return;
  range = clampedTo(range, widest_[slot]);
  if (ranges_[slot] == widest_[slot] && range != widest_[slot]) narrowed_.push_back(slot);
  ranges_[slot] = range;
}

void RangeSlots::dropRanges() {
  for (const Slot slot : narrowed_) ranges_[slot] = widest_[slot];
  narrowed_.clear();
}

ValueRange RangeSlots::input(const std::uint32_t* operands, std::size_t index,
                             const SiteFacts& facts) const {
  const ValueRange range = (*this)[operands[index]];
  return range.isSingle() ? range : clampedTo(range, facts.ranges.at(index));
}

bool RangeSlots::perform(const std::uint32_t* instruction, const SiteFacts& facts) {
  using enum Opcode;
  const auto opcode = static_cast<Opcode>(*instruction);
  const std::uint32_t* operands = instruction + 1;
  // Only a probe writes past the book's slots. It must hold a number, so it takes the range's end.
  if ((opcode == Min || opcode == Max) && operands[0] >= book_.data().slot_count()) {
    Word& observed = state_.slots[operands[0]];
    const ValueRange range = (*this)[operands[2]];
    observed = opcode == Min ? std::min(observed, range.low) : std::max(observed, range.high);
    return true;
  }
  switch (opcode) {
    case Move: set(operands[0], input(operands, 1, facts)); return true;
    case Copy: copy(operands[0], operands[1], operands[2]); return true;
    case Load: return load(operands, facts);
    case Store: return store(operands, facts);
    case Element: return findElement(operands, facts);
    case Append: return append(operands, facts);
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Remainder:
    case Min:
    case Max: {
      const ValueRange a = input(operands, 1, facts);
      const ValueRange b = input(operands, 2, facts);
      const AbstractResult result =
          calculate(opcode, AbstractValue::within(a), AbstractValue::within(b));
      set(operands[0], result.value.range);
      return !result.mayFail || !a.isSingle() || !b.isSingle();
    }
    case Equal:
    case NotEqual:
    case Less:
    case LessEqual: {
      const auto canBe = [&](bool truth) {
        return assuming(opcode, truth, input(operands, 1, facts), input(operands, 2, facts))
            .has_value();
      };
      set(operands[0], {Word{!canBe(false)}, Word{canBe(true)}});
      return true;
    }
    default: return performOther(instruction, facts);
  }
}

void RangeSlots::fill(SlotRange slots, ValueRange range) {
  for (Slot slot = slots.begin; slot < slots.end; ++slot) set(slot, range);
}

/// The two runs may overlap.
void RangeSlots::copy(Slot to, Slot from, Slot length) {
  for (Slot done = 0; done < length; ++done) {
    const Slot offset = to < from ? done : length - 1 - done;
    set(to + offset, (*this)[from + offset]);
  }
}

bool RangeSlots::load(const std::uint32_t* operands, const SiteFacts& facts) {
  const ValueRange pointer = input(operands, 1, facts);
  absl::InlinedVector<ValueRange, 1> values(operands[3], kNoValues);
  for (Slot index = 0; index < values.size(); ++index) {
    const SlotRange sources = slotsPast(pointer, operands[2] + index, facts.pointee);
    if (sources.size() == 0) return false;
    for (Slot slot = sources.begin; slot < sources.end; ++slot)
      values[index] = hull(values[index], (*this)[slot]);
  }
  for (Slot index = 0; index < values.size(); ++index) set(operands[0] + index, values[index]);
  return true;
}

/// If the pointer may have several values, each slot may also keep the value that it had.
bool RangeSlots::store(const std::uint32_t* operands, const SiteFacts& facts) {
  const ValueRange pointer = input(operands, 0, facts);
  absl::InlinedVector<ValueRange, 1> values;
  for (Slot index = 0; index < operands[3]; ++index) values.push_back((*this)[operands[2] + index]);
  for (Slot index = 0; index < values.size(); ++index) {
    const SlotRange targets = slotsPast(pointer, operands[1] + index, facts.pointee);
    if (targets.size() == 0) return false;
    for (Slot slot = targets.begin; slot < targets.end; ++slot)
      set(slot, pointer.isSingle() ? values[index] : hull(values[index], (*this)[slot]));
  }
  return true;
}

bool RangeSlots::findElement(const std::uint32_t* operands, const SiteFacts& facts) {
  const ValueRange list = input(operands, 1, facts);
  const SlotRange length = slotsPast(list, 0, facts.pointee);
  const Word longest = length.size() == 1 ? (*this)[length.begin].high : kAllValues.high;
  const ValueRange index = input(operands, 2, facts);
  const ValueRange valid{std::max(index.low, 1), std::min(index.high, longest)};
  if (valid.isEmpty()) return false;
  set(operands[0], elementsOf(list, valid, operands[3]));
  return true;
}

bool RangeSlots::append(const std::uint32_t* operands, const SiteFacts& facts) {
  const ValueRange list = input(operands, 1, facts);
  const SlotRange lengths = slotsPast(list, 0, facts.pointee);
  const ValueRange length = lengths.size() == 1 ? (*this)[lengths.begin] : kAllValues;
  const auto capacity = static_cast<Word>(operands[2]);
  if (lengths.size() == 0 || length.low >= capacity) return false;
  const ValueRange grown{std::max(length.low, 0) + 1, std::min(length.high, capacity - 1) + 1};
  fill(lengths, lengths.size() == 1 ? grown : kAllValues);
  set(operands[0], elementsOf(list, grown, operands[3]));
  return true;
}

bool RangeSlots::isKnown(SlotRange slots) const {
  return std::ranges::count(std::span(state_.slots).subspan(slots.begin, slots.size()),
                            kAnyValue) == 0;
}

/// The VM does it if all that it reads is known. If not, nothing is known of what it writes.
bool RangeSlots::performOther(const std::uint32_t* instruction, const SiteFacts& facts) {
  const OpcodeInfo& info = kOpcodes.at(*instruction);
  const Instruction decoded{static_cast<Opcode>(*instruction),
                            std::span(instruction + 1, info.size() - 1)};
  bool knowsInputs = isKnown(facts.pointee);
  for (std::size_t index = 0; index < decoded.operands.size(); ++index) {
    if (isInput(info.operands()[index])) knowsInputs &= isKnown(slotsOf(book_, decoded, index));
  }
  if (knowsInputs) {
    std::array<std::uint32_t, 2 * (kMaxOperands + 1)> code{};
    std::copy_n(instruction, info.size(), code.begin());
    code.at(info.size()) = static_cast<std::uint32_t>(kPause);
    state_.next = 0;
    state_.stepsLeft = kDefaultStepLimit;
    interpret<Mode::TextFree>(book_, code.data(), state_, narration_);
    if (state_.signal != Signal::Failed) return true;
    if (state_.endMessage != fault::kTooManyTexts) return false;
  }
  if (info.effect() == SideEffect::Stores) fill(facts.pointee, kAllValues);
  for (std::size_t index = 0; index < decoded.operands.size(); ++index) {
    if (isOutput(info.operands()[index])) fill(slotsOf(book_, decoded, index), kAllValues);
  }
  return true;
}

}  // namespace ff::analysis
