#include "compiler/analysis/playtest/optimiser/Propagation.h"

#include "compiler/analysis/playtest/optimiser/Folding.h"

namespace ff::playtest {
namespace {

/// A block of up to this many moves and a test may be copied to thread a jump.
constexpr std::size_t kMaxThreadedMoves = 6;

/// The slots that are known to hold the value of another, or a constant. It keeps only the latest.
class KnownCopies {
 public:
  Slot originalOf(Slot slot) const {
    const auto found = std::ranges::find(copies_, slot, &Copy::slot);
    return found != copies_.end() ? found->original : slot;
  }

  void add(Slot slot, Slot original) {
    if (copies_.size() == kMaxCopies) copies_.erase(copies_.begin());
    copies_.push_back({slot, original});
  }

  /// For an original that is found to equal a constant. So do its copies.
  void addConstant(Slot slot, Slot value) {
    for (Copy& copy : copies_) copy.original = copy.original == slot ? value : copy.original;
    add(slot, value);
  }

  void forget(SlotRange written) {
    const auto isWritten = [&](Slot slot) { return written.begin <= slot && slot < written.end; };
    std::erase_if(copies_,
                  [&](Copy copy) { return isWritten(copy.slot) || isWritten(copy.original); });
  }

  /// Keeps what holds on another path too.
  void meet(const KnownCopies& other) {
    std::erase_if(copies_, [&](Copy copy) { return other.originalOf(copy.slot) != copy.original; });
  }

 private:
  static constexpr std::size_t kMaxCopies = 32;

  struct Copy {
    Slot slot = 0;
    Slot original = 0;
  };

  std::vector<Copy> copies_;
};

class CopyPropagator {
 public:
  CopyPropagator(Program& program, Graph& graph)
      : program_(program), graph_(graph), predecessors_(graph.size()), atEntries_(graph.size()) {
    atEntries_.front().emplace();
    for (BlockId id = 0; id < graph.size(); ++id) {
      countEdges(graph[id], 1);
      // Nothing is known at the top of a loop.
      for (const BlockId next : graph[id].successors) {
        if (next <= id) atEntries_[next].emplace();
      }
    }
  }

  void run() {
    for (BlockId id = 0; id < graph_.size(); ++id) {
      if (atEntries_[id] && (id == 0 || predecessors_[id] > 0)) rewrite(id);
    }
  }

 private:
  void countEdges(const Block& from, int change) {
    for (const BlockId next : from.successors) predecessors_[next] += change;
  }

  void rewrite(BlockId id) {
    KnownCopies copies = std::move(*atEntries_[id]);
    Block block;
    block.instructions.reserve(graph_[id].instructions.size());
    countEdges(graph_[id], -1);
    append(graph_[id], block, copies);
    while (block.exit().operation == Operation::Jump && block.successors[0] != id) {
      const BlockId next = block.successors[0];
      if (predecessors_[next] == 0) {
        countEdges(graph_[next], -1);
      } else if (!isDecided(graph_[next], copies)) {
        break;
      }
      block.instructions.pop_back();
      append(graph_[next], block, copies);
    }
    countEdges(block, 1);
    if (block.exit().operation == Operation::Call) copies = {};
    for (std::size_t side = 0; side < block.successors.size(); ++side) {
      KnownCopies known = copies;
      addEquality(block.exit(), side == 1, known);
      std::optional<KnownCopies>& atEntry = atEntries_[block.successors[side]];
      if (atEntry) {
        atEntry->meet(known);
      } else {
        atEntry = std::move(known);
      }
    }
    graph_[id] = std::move(block);
  }

  /// On one side of a test for a constant, the slot holds that.
  void addEquality(const Instruction& exit, bool jumps, KnownCopies& copies) const {
    const Operation finds = jumps ? Operation::JumpIfEqual : Operation::JumpIfNotEqual;
    if (exit.operation == finds && program_.isConstant(exit.operands[1]))
      copies.addConstant(exit.operands[0], exit.operands[1]);
  }

  void append(const Block& from, Block& to, KnownCopies& copies) const {
    for (Instruction instruction : from.instructions) {
      readOriginals(instruction, copies);
      instruction = folded(program_, instruction);
      if (instruction.operation == Operation::Move) readOriginals(instruction, copies);
      const auto [target, source] = std::tie(instruction.operands[0], instruction.operands[1]);
      const bool isMove = instruction.operation == Operation::Move;
      if (isMove && copies.originalOf(target) == source) continue;
      program_.forEachWritten(instruction, [&](SlotRange slots) { copies.forget(slots); });
      if (isMove) copies.add(target, source);
      to.instructions.push_back(instruction);
    }
    to.successors = from.successors;
    if (const std::optional<bool> jumps = resultOfTest(program_, to.exit()))
      to.jumpTo(to.successors[*jumps ? 1 : 0]);
  }

  void readOriginals(Instruction& instruction, const KnownCopies& copies) const {
    for (std::size_t index = 0; const OperandKind kind : instruction.kinds()) {
      if (isInput(kind) && program_.slotsOf(instruction, index).size() == 1)
        instruction.operands[index] = copies.originalOf(instruction.operands[index]);
      ++index;
    }
  }

  /// Whether the block is a few moves and a test, whose result is known after these copies.
  bool isDecided(const Block& block, const KnownCopies& copies) const {
    const std::span moves = std::span(block.instructions).first(block.instructions.size() - 1);
    const auto isMove = [](const Instruction& each) { return each.operation == Operation::Move; };
    if (block.exit().flow() != ControlFlow::Branch || moves.size() > kMaxThreadedMoves ||
        !std::ranges::all_of(moves, isMove))
      return false;
    Block trial;
    KnownCopies after = copies;
    append(block, trial, after);
    return trial.exit().operation == Operation::Jump;
  }

  Program& program_;
  Graph& graph_;
  /// By block. The edges of the block that is being rewritten are left out.
  std::vector<int> predecessors_;
  /// Nothing until a way to the block is found.
  std::vector<std::optional<KnownCopies>> atEntries_;
};

}  // namespace

void propagateCopies(Program& program, Graph& graph) { CopyPropagator(program, graph).run(); }

}  // namespace ff::playtest
