#pragma once

#include "vm/Opening.h"

namespace ff::playtest {

struct Options {
  std::uint64_t runs = 100'000;
  std::uint64_t seed = 1;
  /// The results do not depend on this.
  unsigned threads = 1;
  /// A game that asks for more answers counts as unfinished.
  std::uint64_t maxAnswers = 10'000;
  std::int64_t stepLimit = kDefaultStepLimit;
  Opening opening;
};

}  // namespace ff::playtest
