#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// Gives each slot that a program uses its position in a game's row. The shorter the rows, the more
/// games fit in the cache, so the slots that last from one graph to the next come first, with the
/// busiest together, and then all graphs use the same room for the rest.
class RowLayout {
 public:
  /// The slots go from position `first` on.
  RowLayout(const Program& program, std::uint32_t first);

  /// Frees the room of the slots that do not last.
  void beginGraph();
  /// It places a slot that has no position yet.
  std::uint32_t positionOf(Slot slot);

  std::uint32_t endOfLasting() const { return endOfLasting_; }
  /// Enough for all the graphs so far.
  std::uint32_t length() const { return length_; }

 private:
  /// Slots that must stay in one piece, since an operand or a pointer can reach across them.
  struct Piece {
    SlotRange slots;
    std::uint32_t uses = 0;
    /// 0 until it is placed.
    std::uint32_t position = 0;
  };

  void findPieces(const Program& program);
  void place(Piece& piece);

  std::vector<Piece> pieces_;
  /// By slot.
  std::vector<std::uint32_t> pieceOf_;
  std::vector<Piece*> ofThisGraph_;
  std::uint32_t next_;
  std::uint32_t endOfLasting_ = 0;
  std::uint32_t length_;
};

}  // namespace ff::playtest
