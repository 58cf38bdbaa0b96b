#include "compiler/analysis/slice/Unrolling.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace ff::analysis {
namespace {

/// Past either of these, the rest of a loop's turns share their steps.
constexpr Word kMaxUnrolledCursor = 16;
constexpr std::size_t kMaxStepsOfUnrolling = 20'000;

/// Whether the loop makes a pointer from its cursor, and does more with that than load through it.
/// A wrong answer would cost only time or precision, so it reads the code in order of address.
bool changesElements(const Bytecode& code, const UnrolledLoop& loop) {
  absl::flat_hash_set<Slot> cursors = {loop.cursor};
  absl::flat_hash_set<Slot> elements;
  bool changes = false;
  for (Address address = loop.top; address < loop.last; address = code.at(address).next) {
    const auto [opcode, operands, next] = code.at(address);
    // The loop repeats a choice of a menu.
    if (opcode == Opcode::Offer && !loop.holds(operands[0])) return false;
    changes |= (opcode == Opcode::Store && elements.contains(operands[0])) ||
               (opcode == Opcode::Move && elements.contains(operands[1]));
    if (operands.empty() || !isOutput(infoOf(opcode).operands().front())) continue;

    const bool isPart = opcode == Opcode::Element || opcode == Opcode::Add;
    const bool isElement = (isPart && elements.contains(operands[1])) ||
                           (opcode == Opcode::Element && cursors.contains(operands[2]));
    const bool isCursor = opcode == Opcode::Move && cursors.contains(operands[1]);
    elements.erase(operands[0]);
    cursors.erase(operands[0]);
    if (isElement) elements.insert(operands[0]);
    if (isCursor) cursors.insert(operands[0]);
  }
  return changes;
}

/// Whether these are the test and the step with which the compiler ends a turn of a `for`.
bool endsTurn(const Instruction& test, const Instruction& step) {
  return test.opcode == Opcode::JumpIfLessEqual && step.opcode == Opcode::Add &&
         step.operands[0] == test.operands[1] && step.operands[1] == test.operands[1];
}

}  // namespace

UnrolledLoops findLoopsToUnroll(const Bytecode& code) {
  UnrolledLoops loops;
  std::vector<Address> earlier;
  for (Address address = 0; address < code.book().code().size(); address = code.at(address).next) {
    earlier.push_back(address);
    const Instruction jump = code.at(address);
    // A turn ends in three instructions, and the loop's entry comes before those.
    const bool isJumpBack = jump.opcode == Opcode::Jump && earlier.size() > 3 &&
                            jump.operands[0] > 0 && jump.operands[0] <= earlier.end()[-3];
    if (!isJumpBack) continue;
    const Instruction step = code.at(earlier.end()[-2]);
    if (!endsTurn(code.at(earlier.end()[-3]), step)) continue;
    const UnrolledLoop loop{jump.operands[0], earlier.end()[-3], address, step.operands[0]};
    const Address entry = std::ranges::lower_bound(earlier, loop.top)[-1];
    // A call goes on by way of its `Return`, which stays in the call's turn.
    if (code.at(entry).flow() == ControlFlow::Call || !changesElements(code, loop)) continue;
    loops[address] = loop;
    loops[entry] = loop;
  }
  return loops;
}

TurnId TurnTable::turnAfter(const FlowStep& from, Address target, const AbstractState& state) {
  TurnId turn = from.turn;
  const TurnId callersTurn = turnOf(from.caller);
  while (turn != callersTurn && !flow_.turns[turn].loop.holds(target))
    turn = flow_.turns[turn].outer;
  const auto found = loops_.find(from.address);
  if (found == loops_.end() || !found->second.holds(target)) return turn;

  const UnrolledLoop& loop = found->second;
  const ValueRange cursor = state[loop.cursor].range;
  if (from.address == loop.last) {
    const bool isUnrolled = turn != callersTurn && flow_.turns[turn].loop.top == loop.top &&
                            flow_.turns[turn].cursorValues.isSingle();
    if (!isUnrolled) return turn;
    turn = flow_.turns[turn].outer;
  } else if (!cursor.isSingle() || cursor.low < 0) {
    return turn;
  }
  const bool hasRoom =
      cursor.low <= kMaxUnrolledCursor &&
      (flow_.steps.size() < kMaxStepsOfUnrolling || ids_.contains({turn, loop.top, cursor}));
  return intern(turn, loop, hasRoom && cursor.isSingle() ? cursor : ValueRange{.low = cursor.low});
}

TurnId TurnTable::intern(TurnId outer, const UnrolledLoop& loop, ValueRange values) {
  const auto [entry, isNew] = ids_.try_emplace({outer, loop.top, values}, flow_.turns.size());
  if (isNew) flow_.turns.push_back({outer, loop, values});
  return entry->second;
}

std::optional<Address> TurnTable::outermostTop(StepId caller, TurnId turn) const {
  std::optional<Address> top;
  for (; turn != turnOf(caller); turn = flow_.turns[turn].outer) top = flow_.turns[turn].loop.top;
  return top;
}

}  // namespace ff::analysis
