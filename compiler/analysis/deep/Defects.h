#pragma once

#include "compiler/analysis/deep/DeepSearch.h"
#include "compiler/analysis/guided/WitnessMaker.h"

namespace ff::analysis::deep {

/// What a `BudgetWatch` is charged for a witness. It is enough for it to poll.
inline constexpr std::size_t kWorkOfWitness = 1'000'000;

/// The games that go wrong.
struct Defects {
  struct Failure {
    /// The instruction, or for one in library code the author's call. Nothing if there is none.
    std::optional<Address> address;
    Trace trace;
  };
  struct Caught {
    /// Where play was first found in the trap.
    Word section = 0;
    /// Only the first traps have one.
    std::optional<Trace> trace;
  };

  /// By the source offset of a statement. Those with no address go by their sections.
  std::map<std::pair<std::optional<std::uint32_t>, Word>, Failure> failures;
  /// By the sections of the trap.
  std::map<std::vector<Word>, Caught> traps;
  /// False if there was too little memory or time to look through all that was explored.
  bool isComplete = false;
  /// The instructions of counters that were not shown to stay within their limits, although every
  /// game was followed.
  std::vector<Address> counters;
};

/// Gathers them from the exhaustive search, whose ways are the shortest, and then from play. A game
/// that play suspects of being caught is proved so by a small exhaustive search from its last
/// state.
Defects findDefects(const Origins& origins, const DeepSearch& search, const SearchBudget& budget,
                    WitnessMaker& witnesses, BudgetWatch& watch);

}  // namespace ff::analysis::deep
