#pragma once

#include "compiler/analysis/deep/Origins.h"
#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis::deep {

/// How long the search of every game goes on.
enum class Effort : std::uint8_t {
  /// Once the sections, the choices and the goal are decided, it gives up if it is far from its
  /// end.
  UntilDecided,
  WholeBudget,
};

/// Reports what no game can do, and what can go wrong in one. What the budget leaves open is
/// reported as undecided.
Diagnostics checkDeeply(const CompiledBook& book, const SearchBudget& budget, Effort effort);

}  // namespace ff::analysis::deep
