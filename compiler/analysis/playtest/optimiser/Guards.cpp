#include "compiler/analysis/playtest/optimiser/Guards.h"

#include <ranges>

namespace ff::playtest {
namespace {

/// These bound how deep guards nest, and how often an instruction is copied.
constexpr std::size_t kMaxGuarded = 64;
constexpr std::size_t kMaxAppended = 256;
/// A jump costs about as much as so many instructions.
constexpr std::size_t kMaxCopied = 3;

/// The guard that lets through the games which would take this side of a conditional jump.
Instruction guardFor(const Instruction& jump, bool isTaken, std::uint32_t length) {
  using enum Operation;
  static_assert(isEvery(ControlFlow::Branch, {Opcode::JumpIfEqual, Opcode::JumpIfNotEqual,
                                              Opcode::JumpIfLess, Opcode::JumpIfLessEqual}));
  const Slot a = jump.operands[0];
  const Slot b = jump.operands[1];
  if (jump.operation == JumpIfEqual || jump.operation == JumpIfNotEqual)
    return {
        (jump.operation == JumpIfEqual) == isTaken ? IfEqual : IfNotEqual, true, {a, b, length}};
  const Operation order = (jump.operation == JumpIfLess) == isTaken ? IfLess : IfLessEqual;
  return {order, true, {isTaken ? a : b, isTaken ? b : a, length}};
}

/// The instruction that does the work of a guard and the `Mark` that it guards.
Instruction markFor(const Instruction& guard, const Instruction& mark) {
  // Operations.def has the comparisons of both in the same order.
  const int comparison = static_cast<int>(guard.operation) - static_cast<int>(Operation::IfEqual);
  return {static_cast<Operation>(static_cast<int>(Operation::MarkEqual) + comparison),
          true,
          {guard.operands[0], guard.operands[1], mark.operands[0]}};
}

/// Replaces a block's exit, which is a jump, with the block that it leads to.
void append(Block& block, const Block& next) {
  block.instructions.pop_back();
  block.instructions.insert(block.instructions.end(), next.instructions.begin(),
                            next.instructions.end());
  block.successors = next.successors;
}

class GuardWriter {
 public:
  GuardWriter(const Program& program, Graph& graph)
      : program_(program), graph_(graph), predecessors_(graph.size()) {
    for (const Block& block : graph) {
      for (const BlockId next : block.successors) ++predecessors_[next];
    }
  }

  /// Goes backwards, so that an inner `if` is done first.
  bool run() {
    bool hasChanged = false;
    for (Block& block : graph_ | std::views::reverse) {
      while (guardOne(block, false) || guardOne(block, true) || guardBoth(block) ||
             appendNext(block))
        hasChanged = true;
    }
    for (Block& block : graph_ | std::views::reverse) hasChanged |= copyNext(block);
    return hasChanged;
  }

 private:
  /// Whether a side of a conditional jump is one short block, which ends the game or goes on here.
  bool canGuard(BlockId side, BlockId after) const {
    const Block& body = graph_[side];
    const bool rejoins = body.exit().operation == Operation::Jump && body.successors[0] == after &&
                         body.instructions.size() > 1;
    return (rejoins || body.exit().flow() == ControlFlow::End) && predecessors_[side] == 1 &&
           body.instructions.size() <= kMaxGuarded;
  }

  /// Puts a side of the test before the block's exit.
  void insertGuarded(Block& block, const Instruction& test, bool isTaken) {
    const Block& body = graph_[block.successors[isTaken ? 1 : 0]];
    const auto guarded =
        std::span(body.instructions).first(body.instructions.size() - body.successors.size());
    const Instruction guard = guardFor(test, isTaken, guarded.size());
    std::vector<Instruction>& all = block.instructions;
    if (guarded.size() == 1 && guarded.front().operation == Operation::Mark) {
      all.insert(all.end() - 1, markFor(guard, guarded.front()));
    } else {
      all.insert(all.insert(all.end() - 1, guard) + 1, guarded.begin(), guarded.end());
    }
    for (const BlockId next : body.successors) --predecessors_[next];
  }

  bool guardOne(Block& block, bool isTaken) {
    const Instruction test = block.exit();
    if (test.flow() != ControlFlow::Branch) return false;
    const BlockId after = block.successors[isTaken ? 0 : 1];
    if (!canGuard(block.successors[isTaken ? 1 : 0], after)) return false;
    insertGuarded(block, test, isTaken);
    block.jumpTo(after);
    return true;
  }

  /// An `if` with an `else` is tested twice, so its first side must not change the result.
  bool guardBoth(Block& block) {
    const Instruction test = block.exit();
    if (test.flow() != ControlFlow::Branch) return false;
    const Block& first = graph_[block.successors[0]];
    if (first.exit().operation != Operation::Jump) return false;
    const BlockId after = first.successors[0];
    if (!canGuard(block.successors[0], after) || !canGuard(block.successors[1], after) ||
        writes(first, test.operands[0]) || writes(first, test.operands[1]))
      return false;
    insertGuarded(block, test, false);
    insertGuarded(block, test, true);
    block.jumpTo(after);
    ++predecessors_[after];
    return true;
  }

  bool writes(const Block& block, Slot slot) const {
    bool isWritten = false;
    for (const Instruction& each : block.instructions) {
      program_.forEachWritten(
          each, [&](SlotRange slots) { isWritten |= slots.begin <= slot && slot < slots.end; });
    }
    return isWritten;
  }

  bool appendNext(Block& block) {
    if (block.exit().operation != Operation::Jump) return false;
    const Block& next = graph_[block.successors[0]];
    if (predecessors_[block.successors[0]] != 1 || next.instructions.size() > kMaxAppended)
      return false;
    append(block, next);
    return true;
  }

  bool copyNext(Block& block) {
    if (block.exit().operation != Operation::Jump) return false;
    const Block& next = graph_[block.successors[0]];
    const ControlFlow flow = next.exit().flow();
    const bool isCheap =
        flow == ControlFlow::Branch || flow == ControlFlow::Jump || flow == ControlFlow::Return;
    if (!isCheap || &next == &block || next.instructions.size() > kMaxCopied) return false;
    append(block, next);
    return true;
  }

  const Program& program_;
  Graph& graph_;
  std::vector<int> predecessors_;
};

}  // namespace

bool writeGuards(const Program& program, Graph& graph) { return GuardWriter(program, graph).run(); }

}  // namespace ff::playtest
