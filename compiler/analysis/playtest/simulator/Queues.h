#pragma once

#include <bit>
#include <memory>

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/simulator/Game.h"

namespace ff::playtest {

/// For each block of the code, the games that wait to run it. Only a queue that is in use has a
/// buffer, and that has room for all the games and one more.
class Queues {
 public:
  Queues(std::size_t blocks, std::size_t games)
      : capacity_(games + 1), queues_(blocks), isInUse_((blocks + kBits - 1) / kBits) {}

  std::size_t sizeOf(BlockId block) const { return queues_[block].end - queues_[block].begin; }

  /// Where the next game goes. Whoever writes it there moves this on.
  Game*& endOf(BlockId block) {
    if (queues_[block].end == nullptr) [[unlikely]]
      open(block);
    return queues_[block].end;
  }

  void push(BlockId block, Game game) { *endOf(block)++ = game; }

  /// The first queue from this one on that is in use, though it may be empty. If there is none
  /// before `end`, it gives that or more.
  BlockId firstInUse(BlockId from, BlockId end) const {
    for (; from < end; from = (from / kBits + 1) * kBits) {
      const std::uint64_t rest = isInUse_[from / kBits] >> (from % kBits);
      if (rest != 0) return from + std::countr_zero(rest);
    }
    return end;
  }

  /// Empties a queue that is in use, and hands its games to `run`, which may push them anywhere.
  void drain(BlockId block, auto run) {
    const Queue queue = std::exchange(queues_[block], {});
    isInUse_[block / kBits] &= ~(std::uint64_t{1} << (block % kBits));
    run(std::span(queue.begin, queue.end));
    spare_.push_back(queue.begin);
  }

 private:
  static constexpr std::size_t kBits = 64;

  struct Queue {
    Game* begin = nullptr;
    Game* end = nullptr;
  };

  void open(BlockId block);

  std::size_t capacity_;
  std::vector<Queue> queues_;
  std::vector<std::uint64_t> isInUse_;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch all its memory.
  std::vector<std::unique_ptr<Game[]>> buffers_;
  /// The last was used last, and so is still in the cache.
  std::vector<Game*> spare_;
};

}  // namespace ff::playtest
