#pragma once

#include "compiler/analysis/statespace/Explorer.h"
#include "runtime/system/Progress.h"

namespace ff {

/// `--max-states` and `--max-memory`.
struct SearchLimits {
  std::size_t maxStates = 0;
  /// In MiB, unless it ends in a unit.
  std::string maxMemory;

  /// It shows its progress, and stops at Ctrl-C. Throws std::invalid_argument for a bad size.
  analysis::SearchBudget budget(Progress& progress) const;
};

}  // namespace ff
