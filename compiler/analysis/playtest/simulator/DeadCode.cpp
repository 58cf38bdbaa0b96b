#include "compiler/analysis/playtest/simulator/DeadCode.h"

#include <algorithm>
#include <ranges>

namespace ff::playtest {
namespace {

/// Each round finds the instructions that only fed those found dead in the last. Stopping early
/// costs only speed, and keeps the time linear.
constexpr int kMostRounds = 16;
/// Calls within calls can double the steps at each level.
constexpr std::uint32_t kMostStepsCounted = 1U << 22;

bool changesOnlyOutputs(SideEffect effect) {
  switch (effect) {
    case SideEffect::None:
    case SideEffect::Loads:
    case SideEffect::ReadsHere: return true;
    case SideEffect::Stores:
    case SideEffect::Settings:
    case SideEffect::MakesText:
    case SideEffect::Rolls:
    case SideEffect::Narrates:
    case SideEffect::Offers:
    case SideEffect::Asks: break;
  }
  return false;
}

/// Whether an instruction of the compiler's cannot fail, and does nothing but write its first
/// operand, at a cost of at most one step for each slot.
bool onlyWrites(const OpcodeInfo& info) {
  return info.flow() == ControlFlow::Next && changesOnlyOutputs(info.effect()) &&
         info.failure() <= FailureMode::BadCode && info.cost() == StepCost::Cheap &&
         std::ranges::count_if(info.operands(), isOutput) == 1 && isOutput(info.operands().front());
}

bool mayBeRead(OperandKind kind) { return isInput(kind) || kind == OperandKind::Pointee; }

}  // namespace

DeadCode::DeadCode(const analysis::Bytecode& code)
    : code_(code), skips_(code.book().code().size()), longestSkips_(skips_.size()) {
  for (Address address = 0; address < skips_.size(); address = code.at(address).next) {
    instructions_.push_back(address);
    skips_[address].nextLive = address;
  }
  for (int round = 0; round < kMostRounds; ++round) {
    findReads();
    if (!sweep()) break;
  }
  for (const Address address : instructions_) {
    const auto [live, steps] = skips_[address];
    longestSkips_[live] = std::max(longestSkips_[live], steps);
  }
}

void DeadCode::findReads() {
  // A range can be long, so only its two ends are marked.
  std::vector<int> changes(code_.stateSlots() + code_.book().data().constants()->size() + 1);
  for (const Address address : instructions_) {
    if (isDead(address)) continue;
    const analysis::Instruction instruction = code_.at(address);
    for (std::size_t operand = 0; operand < instruction.operands.size(); ++operand) {
      if (!mayBeRead(instruction.kinds()[operand])) continue;
      const analysis::SlotRange range = code_.slotsOf(instruction, operand);
      ++changes[range.begin];
      --changes[range.end];
    }
  }
  readsBefore_.assign(1, 0);
  int readers = 0;
  for (const int change : changes) {
    readers += change;
    readsBefore_.push_back(readsBefore_.back() + std::uint32_t{readers > 0});
  }
}

/// Goes backwards, since every skip leads forwards. True if it finds more dead code.
bool DeadCode::sweep() {
  bool hasFoundMore = false;
  for (const Address address : instructions_ | std::views::reverse) {
    const bool wasDead = isDead(address);
    skips_[address] =
        wasDead ? through(skips_[address].steps, nextLive(address)) : skipFrom(address);
    hasFoundMore |= isDead(address) != wasDead;
  }
  return hasFoundMore;
}

DeadCode::Skip DeadCode::skipFrom(Address address) const {
  const analysis::Instruction instruction = code_.at(address);
  const Skip stays{address};
  const auto returns = [&](Address from) {
    return code_.at(nextLive(from)).opcode == Opcode::Return;
  };

  if (instruction.effect() == SideEffect::Narrates) return through(1, instruction.next);
  if (onlyWrites(infoOf(instruction.opcode))) {
    const analysis::SlotRange written = code_.slotsOf(instruction, 0);
    return isRead(written) ? stays : through(written.size(), instruction.next);
  }
  const Address target = instruction.operands.empty() ? 0 : instruction.operands.back();
  if (instruction.opcode == Opcode::Jump && target > address) return through(1, target);
  if (instruction.opcode == Opcode::Call && returns(target)) {
    return through(2 + skips_[target].steps, instruction.next);
  }
  if (instruction.isConditionalJump() && target > address &&
      (nextLive(target) == nextLive(instruction.next) ||
       (returns(target) && returns(instruction.next)))) {
    const std::uint32_t steps = std::max(skips_[target].steps, skips_[instruction.next].steps);
    return through(1 + steps, nextLive(target));
  }
  return stays;
}

DeadCode::Skip DeadCode::through(std::uint32_t steps, Address next) const {
  return {nextLive(next), std::min(steps + skips_[next].steps, kMostStepsCounted)};
}

}  // namespace ff::playtest
