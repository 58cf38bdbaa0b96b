#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/simulator/Dispatcher.h"

namespace ff::playtest {

/// An optimised program, laid out for a `Simulator`. It never changes, so threads can share one.
struct TranslatedCode {
  /// The blocks of all graphs are numbered together. A game starts at block 0.
  struct Block {
    /// Where its own begin in `steps` and in `successors`.
    std::uint32_t firstStep = 0;
    std::uint32_t firstSuccessor = 0;
    std::uint32_t graph = 0;
    /// The graph that it ends by calling, or 0.
    std::uint32_t callee = 0;
    /// An earlier block of its graph to which it can go back, or 0.
    BlockId loopTop = 0;
  };

  /// The blocks of a graph. There are none if no game gets there.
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
  std::vector<Extent> graphs;
  std::vector<Offer> offers;

  /// The slots that all games share, and the texts that they stand for.
  std::vector<Word> image;
  TextPool texts;
  /// The words in a game's row, and how many of the first must be zero when it starts.
  std::size_t rowLength = 0;
  std::size_t zeroedLength = 0;
};

}  // namespace ff::playtest
