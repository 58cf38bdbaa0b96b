#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/simulator/Dispatcher.h"
#include "compiler/analysis/playtest/simulator/VisitMarks.h"

namespace ff::playtest {

/// An optimised program, laid out for a `Simulator`. It never changes, so threads can share one.
struct TranslatedCode {
  /// The blocks of all graphs are numbered together. A game starts at block 0.
  struct Block {
    /// Where its own begin in `steps` and in `successors`.
    std::uint32_t firstStep = 0;
    std::uint32_t firstSuccessor = 0;
    std::uint32_t graph = 0;
    /// Its graph's position in `levels`.
    std::uint32_t level = 0;
    /// The top of the outermost loop that ends with it, or 0.
    BlockId loopTop = 0;
  };

  struct Extent {
    BlockId begin = 0;
    BlockId end = 0;
  };

  explicit TranslatedCode(Program program);

  std::span<const Step> stepsOf(BlockId id) const {
    return {&steps[blocks[id].firstStep], blocks[id + 1].firstStep - blocks[id].firstStep};
  }

  /// The last only marks the end.
  std::vector<Block> blocks;
  std::vector<Step> steps;
  std::vector<BlockId> successors;
  /// By graph: its first block, or 0 if no game gets there.
  std::vector<BlockId> entries;
  /// The blocks of each level (see Levels.h), and then those of each shared procedure.
  std::vector<Extent> levels;
  std::vector<Extent> procedures;
  /// By graph.
  std::vector<VisitMark> visitMarks;
  std::vector<Offer> offers;

  /// The slots that all games share, and the texts that they stand for.
  std::vector<Word> image;
  TextPool texts;
  /// The words in a game's row, and how many of the first must be zero when it starts.
  std::size_t rowLength = 0;
  std::size_t zeroedLength = 0;
};

}  // namespace ff::playtest
