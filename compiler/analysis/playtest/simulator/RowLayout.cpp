#include "compiler/analysis/playtest/simulator/RowLayout.h"

namespace ff::playtest {

RowLayout::RowLayout(const Program& program, std::uint32_t first) : next_(first), length_(first) {
  findPieces(program);
  std::vector<Piece*> lasting;
  for (Piece& piece : pieces_) {
    if (piece.uses > 0 && program.lastingSlots.hasAnyOf(piece.slots)) lasting.push_back(&piece);
  }
  std::ranges::stable_sort(lasting, std::greater(), [](const Piece* piece) {
    return static_cast<double>(piece->uses) / piece->slots.size();
  });
  for (Piece* piece : lasting) place(*piece);
  endOfLasting_ = next_;
}

void RowLayout::findPieces(const Program& program) {
  // By slot: the ranges that begin there, as one.
  std::vector<Piece> used(program.stateSlots());
  const auto use = [&](SlotRange slots) {
    Piece& piece = used[slots.begin];
    piece.slots.end = std::max(piece.slots.end, slots.end);
    ++piece.uses;
  };
  program.forEachInstruction([&](const Instruction& instruction) {
    program.forEachRead(instruction, use);
    program.forEachWritten(instruction, use);
  });
  for (Slot slot = 0; slot < used.size(); ++slot) {
    if (pieces_.empty() || pieces_.back().slots.end == slot) pieces_.push_back({{slot, slot + 1}});
    Piece& piece = pieces_.back();
    piece.slots.end = std::max(piece.slots.end, used[slot].slots.end);
    piece.uses += used[slot].uses;
    pieceOf_.push_back(pieces_.size() - 1);
  }
}

void RowLayout::beginGraph() {
  for (Piece* piece : ofThisGraph_) piece->position = 0;
  ofThisGraph_.clear();
  next_ = endOfLasting_;
}

std::uint32_t RowLayout::positionOf(Slot slot) {
  Piece& piece = pieces_[pieceOf_[slot]];
  if (piece.position == 0) place(*ofThisGraph_.emplace_back(&piece));
  return piece.position + slot - piece.slots.begin;
}

void RowLayout::place(Piece& piece) {
  piece.position = std::exchange(next_, next_ + piece.slots.size());
  length_ = std::max(length_, next_);
}

}  // namespace ff::playtest
