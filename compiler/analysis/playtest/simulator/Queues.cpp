#include "compiler/analysis/playtest/simulator/Queues.h"

namespace ff::playtest {

[[gnu::noinline]] void Queues::grow(BlockId block, std::size_t room) {
  Pool& pool = sizeOf(block) + room <= kSmall ? small_ : large_;
  if (pool.spare.empty())
    pool.spare.push_back(buffers_.emplace_back(new Game[pool.capacity]).get());
  Game* buffer = pool.spare.back();
  pool.spare.pop_back();
  const Queue old = std::exchange(queues_[block], {buffer, buffer, buffer + pool.capacity});
  isInUse_[block / kBits] |= std::uint64_t{1} << (block % kBits);
  if (old.begin == nullptr) return;
  queues_[block].end = std::copy(old.begin, old.end, buffer);
  release(old);
}

}  // namespace ff::playtest
