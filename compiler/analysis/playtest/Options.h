#pragma once

#include "compiler/analysis/playtest/Reader.h"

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
  /// It answers in place of a reader who picks at random, and so all on one thread.
  Reader* reader = nullptr;

  Reader& readerOr(Reader& random, std::uint64_t run) const {
    if (reader != nullptr) reader->beginGame(run);
    return reader != nullptr ? *reader : random;
  }
};

}  // namespace ff::playtest
