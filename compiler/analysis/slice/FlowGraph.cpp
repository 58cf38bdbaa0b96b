#include "compiler/analysis/slice/FlowGraph.h"

#include <algorithm>

namespace ff::analysis {

std::vector<Address> FlowGraph::callsAbove(StepId id) const {
  std::vector<Address> calls;
  while ((id = steps[id].caller) != kNoStep) calls.push_back(steps[id].address);
  std::ranges::reverse(calls);
  return calls;
}

std::vector<LoopTurn> FlowGraph::turnsAround(StepId id) const {
  std::vector<LoopTurn> around;
  for (TurnId turn = steps[id].turn; turn != kNoTurn; turn = turns[turn].outer)
    around.push_back(turns[turn]);
  return around;
}

bool isInTurns(std::span<const LoopTurn> turns, std::span<const Word> slots) {
  return std::ranges::all_of(turns, [&](const LoopTurn& turn) {
    return turn.cursorValues.holds(slots[turn.loop.cursor]);
  });
}

std::vector<Assumptions::InitialValue> initialValuesOf(const Opening& opening, TextPool& texts) {
  std::vector<Assumptions::InitialValue> values;
  for (const auto& [slot, value] : opening.settings) {
    const auto* text = std::get_if<std::string>(&value);
    const Word word = text != nullptr ? texts.intern(*text, {}).value_or(0) : std::get<Word>(value);
    values.push_back({slot, word, text != nullptr ? static_cast<Word>(text->size()) : 0});
  }
  return values;
}

std::vector<Word> destinationsOf(const Instruction& jump, const FlowStep& step, Word section,
                                 const Assumptions& assumptions) {
  static_assert(isEvery(ControlFlow::Goto, {Opcode::Goto, Opcode::GotoValue}));
  if (section == 0 && assumptions.firstSection != 0) return {assumptions.firstSection};
  if (jump.opcode == Opcode::Goto) return {static_cast<Word>(jump.operands[0] + 1)};
  const std::vector<Word>& stored = assumptions.storedSections;
  return {std::ranges::lower_bound(stored, step.ranges[0].low),
          std::ranges::upper_bound(stored, step.ranges[0].high)};
}

Word currentSectionValue(const Bytecode& code, const Instruction& instruction, Word section) {
  static_assert(isEvery(SideEffect::ReadsHere, {Opcode::CurrentSection, Opcode::CurrentNumber}));
  const bool wantsNumber = instruction.opcode == Opcode::CurrentNumber;
  return wantsNumber && section != 0 ? code.book().section(section - 1).number() : section;
}

}  // namespace ff::analysis
