#include "compiler/analysis/playtest/simulator/Essence.h"

#include <algorithm>
#include <ranges>

namespace ff::playtest {
namespace {

/// Each round finds the idle instructions that fed those of the last. Stopping early costs only
/// speed, and keeps the time linear.
constexpr int kMostRounds = 16;
/// Calls within calls can double the steps at each level.
constexpr std::uint32_t kMostStepsCounted = 1U << 22;

/// These cannot fail, and do nothing but write their first operand.
bool onlyWrites(Opcode opcode) {
  using enum Opcode;
  constexpr std::array kAll = {Move, Copy,  Clear,    PointTo, Load,     Min,
                               Max,  Equal, NotEqual, Less,    LessEqual};
  return std::ranges::find(kAll, opcode) != kAll.end();
}

bool mayBeRead(OperandKind kind) {
  return kind == OperandKind::In || kind == OperandKind::InRun || kind == OperandKind::Pointee;
}

}  // namespace

Essence::Essence(const analysis::Bytecode& code)
    : code_(code), ways_(code.book().code().size()), longestWays_(ways_.size()) {
  for (Address address = 0; address < ways_.size(); address = code.at(address).next) {
    instructions_.push_back(address);
    ways_[address].landing = address;
  }
  for (int round = 0; round < kMostRounds; ++round) {
    findReads();
    if (!sweep()) break;
  }
  for (const Address address : instructions_) {
    const auto [landing, steps] = ways_[address];
    longestWays_[landing] = std::max(longestWays_[landing], steps);
  }
}

void Essence::findReads() {
  // A run can be long, so only its two ends are marked.
  std::vector<int> changes(code_.stateSlots() + code_.book().data().constants()->size() + 1);
  for (const Address address : instructions_) {
    if (isIdle(address)) continue;
    const analysis::Instruction instruction = code_.at(address);
    for (std::size_t operand = 0; operand < instruction.operands.size(); ++operand) {
      if (!mayBeRead(instruction.kinds()[operand])) continue;
      const analysis::Run run = code_.runOf(instruction, operand);
      ++changes[run.begin];
      --changes[run.end];
    }
  }
  readsBefore_.assign(1, 0);
  int readers = 0;
  for (const int change : changes) {
    readers += change;
    readsBefore_.push_back(readsBefore_.back() + std::uint32_t{readers > 0});
  }
}

/// Goes backwards, since every way leads forwards. True if it finds more that is idle.
bool Essence::sweep() {
  bool hasFoundMore = false;
  for (const Address address : instructions_ | std::views::reverse) {
    const bool wasIdle = isIdle(address);
    ways_[address] = wasIdle ? through(ways_[address].steps, landing(address)) : wayFrom(address);
    hasFoundMore |= isIdle(address) != wasIdle;
  }
  return hasFoundMore;
}

Essence::Way Essence::wayFrom(Address address) const {
  const analysis::Instruction instruction = code_.at(address);
  const Way stays{address};
  const auto returns = [&](Address from) {
    return code_.at(landing(from)).opcode == Opcode::Return;
  };

  if (instruction.isNarration()) return through(1, instruction.next);
  if (onlyWrites(instruction.opcode)) {
    const analysis::Run written = code_.runOf(instruction, 0);
    // A step for each slot is more than any of their handlers charges.
    return isRead(written) ? stays : through(written.size(), instruction.next);
  }
  const Address target = instruction.operands.empty() ? 0 : instruction.operands.back();
  if (instruction.opcode == Opcode::Jump && target > address) return through(1, target);
  if (instruction.opcode == Opcode::Call && returns(target)) {
    return through(2 + ways_[target].steps, instruction.next);
  }
  if (instruction.isConditionalJump() && target > address &&
      (landing(target) == landing(instruction.next) ||
       (returns(target) && returns(instruction.next)))) {
    const std::uint32_t steps = std::max(ways_[target].steps, ways_[instruction.next].steps);
    return through(1 + steps, landing(target));
  }
  return stays;
}

Essence::Way Essence::through(std::uint32_t steps, Address next) const {
  return {landing(next), std::min(steps + ways_[next].steps, kMostStepsCounted)};
}

}  // namespace ff::playtest
