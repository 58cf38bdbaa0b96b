#pragma once

#include <absl/container/flat_hash_map.h>

#include "compiler/analysis/playtest/optimiser/Operations.h"
#include "compiler/analysis/playtest/optimiser/SlotSet.h"
#include "vm/TextPool.h"

// A book's code as the playtest optimises it: control-flow graphs with few calls and no narration.
namespace ff::playtest {

using analysis::Slot;
using analysis::SlotRange;
using BlockId = std::uint32_t;

/// A game may be charged this many steps in all. StepCosts.h relies on that.
inline constexpr Word kMaxChargedSteps = 50'000'000;

struct Instruction {
  Operation operation = Operation::Jump;
  /// It must run even if nothing reads what it writes.
  bool hasEffect = true;
  /// As in the book's code, except that a `Target` is a `Call`'s graph, and otherwise means
  /// nothing.
  std::array<std::uint32_t, kMaxOperands> operands{};
  /// What it may read or write through a pointer.
  SlotRange pointee;
  /// The pointee is a table that is the same in every game.
  bool hasFixedPointee = false;

  std::span<const OperandKind> kinds() const { return infoOf(operation).operands(); }
  ControlFlow flow() const { return infoOf(operation).flow(); }
  bool stores() const { return infoOf(operation).effect() == SideEffect::Stores; }

  static Instruction move(Slot to, Slot from) { return {Operation::Move, false, {to, from}}; }
};

struct Block {
  /// The last is its exit, and outside a guard the only one whose flow is not `Next`.
  std::vector<Instruction> instructions;
  /// Those in its own graph. A conditional jump goes to the second if it jumps.
  std::vector<BlockId> successors;

  const Instruction& exit() const { return instructions.back(); }
  /// Replaces the exit.
  void jumpTo(BlockId target) {
    instructions.back() = {Operation::Jump};
    successors = {target};
  }
};

/// The code of the set-up, a section or a shared procedure, in reverse post-order. It is empty if
/// no game gets there. Only a section has calls, so they do not nest.
using Graph = std::vector<Block>;

struct Offer {
  /// Which of the successors of its menu's block it leads to. All actions lead to the first.
  std::uint32_t successor = 0;
  std::uint32_t callDepth = 0;
  /// The address of a choice's body in the book's own code, or an action's position in the book.
  std::uint32_t origin = 0;
  bool isAction = false;
  /// Only for an offer that is marked.
  Word carried = 0;
};

class Program {
 public:
  explicit Program(const Book& book)
      : texts(book), book_(&book), stateSlots_(book.data().slot_count()), image_(stateSlots_) {}

  /// The set-up's, each section's, and each shared procedure's.
  std::vector<Graph> graphs;
  /// By graph: those that it may jump to or call.
  std::vector<std::vector<std::uint32_t>> exits;
  /// The graphs that games reach: each before those that it leads to, and the procedures last.
  std::vector<std::uint32_t> order;
  /// By graph: whether it has changed since the last search for dead code began.
  std::vector<bool> hasChanged;
  std::vector<Offer> offers;
  /// The slots that a graph may read before it has written them, or after a call.
  SlotSet lastingSlots{0};
  /// The texts that its constants stand for.
  TextPool texts;

  void forEachInstruction(auto visit) const {
    for (const Graph& graph : graphs) {
      for (const Block& block : graph) std::ranges::for_each(block.instructions, visit);
    }
  }

  bool isSection(std::size_t graph) const {
    return graph > 0 && graph <= book_->data().sections()->size();
  }

  Slot stateSlots() const { return stateSlots_; }
  /// The slots that an operand names.
  SlotRange slotsOf(const Instruction& instruction, std::size_t operand) const;
  static bool readsPointee(const Instruction& instruction);
  /// These visit the ranges of the state that an instruction may read, surely writes, or may write.
  void forEachRead(const Instruction& instruction, auto visit) const {
    forEachOperand(instruction, isInput, visit);
    if (readsPointee(instruction)) visit(instruction.pointee);
  }
  void forEachOutput(const Instruction& instruction, auto visit) const {
    forEachOperand(instruction, isOutput, visit);
  }
  void forEachWritten(const Instruction& instruction, auto visit) const {
    forEachOutput(instruction, visit);
    if (instruction.stores()) visit(instruction.pointee);
  }

  /// Constants are slots after the state's, as in the book's code.
  Slot constant(Word value);
  /// A run of constants, with the values of these fixed slots.
  Slot constantsFor(SlotRange fixed);
  bool isConstant(Slot slot) const { return slot >= stateSlots_; }
  /// Records that every read of a slot of the state finds this value.
  void fix(Slot slot, Word value) { image_[slot] = value; }
  /// By slot: the value of each that is fixed or a constant.
  const std::vector<Word>& image() const { return image_; }

 private:
  void forEachOperand(const Instruction& instruction, auto isWanted, auto visit) const {
    for (std::size_t index = 0; const OperandKind kind : instruction.kinds()) {
      if (isWanted(kind) && !isConstant(instruction.operands[index]))
        visit(slotsOf(instruction, index));
      ++index;
    }
  }

  const Book* book_;
  Slot stateSlots_;
  std::vector<Word> image_;
  absl::flat_hash_map<Word, Slot> constants_;
};

}  // namespace ff::playtest
