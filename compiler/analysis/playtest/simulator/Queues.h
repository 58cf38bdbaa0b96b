#pragma once

#include <bit>
#include <memory>

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/simulator/Game.h"

namespace ff::playtest {

/// For each block of the code, the games that wait to run it. Only a queue that is in use has a
/// buffer. That is a small one, or else one with room for all the games.
class Queues {
 public:
  Queues(std::size_t blocks, std::size_t games)
      : large_{games}, queues_(blocks), isInUse_((blocks + kBits - 1) / kBits) {}

  std::size_t sizeOf(BlockId block) const { return queues_[block].end - queues_[block].begin; }

  /// Where the next game goes, with room for so many. Whoever writes them moves this on.
  Game*& endOf(BlockId block, std::size_t room) {
    Queue& queue = queues_[block];
    if (static_cast<std::size_t>(queue.limit - queue.end) < room) [[unlikely]]
      grow(block, room);
    return queue.end;
  }

  void push(BlockId block, Game game) { *endOf(block, 1)++ = game; }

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
    release(queue);
  }

 private:
  static constexpr std::size_t kBits = 64;
  static constexpr std::ptrdiff_t kSmall = 256;

  struct Queue {
    Game* begin = nullptr;
    Game* end = nullptr;
    Game* limit = nullptr;
  };

  /// The buffers of one size that no queue has. The last was used last, and is still in the cache.
  struct Pool {
    std::size_t capacity = 0;
    std::vector<Game*> spare;
  };

  void grow(BlockId block, std::size_t room);
  void release(const Queue& queue) {
    (queue.limit - queue.begin == kSmall ? small_ : large_).spare.push_back(queue.begin);
  }

  Pool small_{kSmall};
  Pool large_;
  std::vector<Queue> queues_;
  std::vector<std::uint64_t> isInUse_;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch all its memory.
  std::vector<std::unique_ptr<Game[]>> buffers_;
};

}  // namespace ff::playtest
