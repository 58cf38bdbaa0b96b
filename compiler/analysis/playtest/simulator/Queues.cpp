#include "compiler/analysis/playtest/simulator/Queues.h"

namespace ff::playtest {

[[gnu::noinline]] void Queues::open(BlockId block) {
  if (spare_.empty()) {
    buffers_.emplace_back(new Game[capacity_]);
    spare_.push_back(buffers_.back().get());
  }
  queues_[block] = {spare_.back(), spare_.back()};
  spare_.pop_back();
  isInUse_[block / kBits] |= std::uint64_t{1} << (block % kBits);
}

}  // namespace ff::playtest
