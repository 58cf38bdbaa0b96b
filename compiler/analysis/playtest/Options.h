#pragma once

#include "vm/Opening.h"

namespace ff::playtest {

struct Options {
  std::uint64_t runs = 100'000;
  std::uint64_t seed = 1;
  /// It changes nothing but the time taken.
  unsigned threads = 1;
  /// A game that asks for more is unfinished.
  std::uint64_t maxAnswers = 10'000;
  std::int64_t stepLimit = kDefaultStepLimit;
  Opening opening;
};

}  // namespace ff::playtest
