#include "runtime/events/OpeningRolls.h"

#include <algorithm>
#include <vector>

#include "vm/Opcode.h"

namespace ff {
namespace {

// These keep a set-up that rolls without end, or from one huge line, from making the search slow.
constexpr std::int64_t kMaxStepsSearched = 5'000;
constexpr int kMaxInstructionsSearched = 64;
constexpr std::size_t kMaxCallersSearched = 8;

/// Adds the slots that are written from `address` to the end of the source line before it.
void addSlotsWritten(const Book& book, Address address, std::vector<std::uint32_t>& slots) {
  const SourceLine line = book.lineAt(address - 1);
  for (int count = 0; count < kMaxInstructionsSearched && address < book.code().size(); ++count) {
    const SourceLine here = book.lineAt(address);
    if (here.line != line.line || here.file != line.file) return;
    const OpcodeInfo& info = infoOf(static_cast<Opcode>(book.code()[address++]));
    for (const OperandKind kind : info.operands()) {
      const std::uint32_t operand = book.code()[address++];
      if (isOutput(kind)) slots.push_back(operand);
    }
  }
}

}  // namespace

const format::Variable* statRolledFor(const Machine& game) {
  const State& state = game.state();
  const Roll& roll = game.narration().roll;
  if (state.section != 0 || roll.isPick || game.stepLimit() - state.stepsLeft > kMaxStepsSearched)
    return nullptr;

  const Book& book = game.book();
  static_assert(isEvery(SideEffect::Rolls, {Opcode::Roll, Opcode::RollByRule, Opcode::Pick}));
  const Opcode opcode = roll.rule == DiceRule::Sum ? Opcode::Roll : Opcode::RollByRule;
  std::vector<std::uint32_t> slots = {book.code()[state.next - infoOf(opcode).operands().size()]};
  addSlotsWritten(book, state.next, slots);
  const auto callers =
      std::span(state.calls).last(std::min(state.calls.size(), kMaxCallersSearched));
  for (std::size_t depth = callers.size(); depth > 0; --depth)
    addSlotsWritten(book, callers[depth - 1], slots);

  const format::Variable* found = nullptr;
  for (const format::Variable* stat : *book.data().variables()) {
    if (stat->role() != format::Role::Stat) continue;
    const auto write = std::ranges::find_if(slots, [&](std::uint32_t slot) {
      return slot >= stat->slot() && slot - stat->slot() < book.slotsOfType(stat->type());
    });
    if (write == slots.end()) continue;
    // Only a stat that is written sooner can take its place.
    slots.erase(write, slots.end());
    found = stat;
  }
  return found;
}

}  // namespace ff
