#pragma once

#include "compiler/tools/operations/Limits.h"

namespace ff {

/// `--max-states` and `--max-memory`.
struct SearchLimits {
  explicit SearchLimits(const operations::Limits& defaults);

  /// Throws std::invalid_argument for a bad size.
  operations::Limits parse() const;

  std::size_t maxStates;
  /// In MiB, unless it ends in a unit.
  std::string maxMemory;
};

}  // namespace ff
