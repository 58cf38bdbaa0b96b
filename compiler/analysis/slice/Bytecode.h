#pragma once

#include <span>
#include <vector>

#include "vm/Book.h"
#include "vm/Opcode.h"

namespace ff::analysis {

using Slot = std::uint32_t;

/// The slots from `begin` up to, and not including, `end`.
struct SlotRange {
  Slot begin = 0;
  Slot end = 0;

  Slot size() const { return end - begin; }
  auto operator<=>(const SlotRange&) const = default;
};

/// An instruction of a book, read in place.
struct Instruction {
  Opcode opcode;
  std::span<const std::uint32_t> operands;
  /// The address that follows it.
  Address next = 0;

  std::span<const OperandKind> kinds() const { return infoOf(opcode).operands(); }
  ControlFlow flow() const { return infoOf(opcode).flow(); }
  SideEffect effect() const { return infoOf(opcode).effect(); }
  bool isConditionalJump() const { return flow() == ControlFlow::Branch; }
};

/// A list that has more slots than this is one cell.
inline constexpr Slot kMaxSeparateSlots = 2'048;

/// The slots that an operand names.
SlotRange slotsOf(const Book& book, const Instruction& instruction, std::size_t operand);

/// A book's code as the analyses read it. They keep one fact for each *cell*. A cell is a slot,
/// except that a very long list is one cell, known by its first slot, so that it costs them no more
/// than a short one.
class Bytecode {
 public:
  explicit Bytecode(const Book& book);

  const Book& book() const { return book_; }
  Instruction at(Address address) const;
  bool isJumpTarget(Address address) const { return isJumpTarget_[address]; }

  Slot stateSlots() const { return stateSlots_; }
  bool isConstant(Slot slot) const { return slot >= stateSlots_; }
  Word constantIn(Slot slot) const { return book_.data().constants()->Get(slot - stateSlots_); }
  /// The length of the book's text that has this handle, or 0 if none has.
  Word bytesOfText(Word handle) const;
  /// The longest that a number, an item, a section or an enum's member is when it is shown.
  Word bytesOfScalar() const { return bytesOfScalar_; }
  SlotRange slotsOf(const Instruction& instruction, std::size_t operand) const {
    return analysis::slotsOf(book_, instruction, operand);
  }

  /// The slots of the cell that holds this one.
  SlotRange cellOf(Slot slot) const;
  /// Those of more than one slot.
  const std::vector<SlotRange>& longCells() const { return longCells_; }

  void forEachCell(SlotRange range, auto visit) const {
    for (Slot slot = range.begin; slot < range.end;) {
      const SlotRange cell = cellOf(slot);
      visit(cell);
      slot = cell.end;
    }
  }

 private:
  const Book& book_;
  Slot stateSlots_;
  Word bytesOfScalar_;
  std::vector<bool> isJumpTarget_;
  /// Sorted, and disjoint.
  std::vector<SlotRange> longCells_;
};

}  // namespace ff::analysis
