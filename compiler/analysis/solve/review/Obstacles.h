#pragma once

#include <absl/container/flat_hash_set.h>

#include <set>

#include "compiler/analysis/solve/Review.h"
#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis {

/// Finds the variables that give a book its many states, by counting their values in some games.
/// Items multiply the states together, and so count as one variable. So do `[once]` choices.
class VarietyTally {
 public:
  /// The arguments must outlive it.
  VarietyTally(const Book& book, const Reduction& reduction);

  void note(const Machine& game);
  /// Those that hold a cell which the solver needed and could not afford come first.
  std::vector<Obstacle> result(const std::set<Slot>& tooCostly) const;

 private:
  struct Variable {
    Obstacle obstacle;
    /// Only those that can change how a game goes, in order.
    std::vector<Slot> slots;
    /// Hashes.
    absl::flat_hash_set<std::size_t> values;
  };

  std::vector<BookLine> linesThatChange(const Variable& variable) const;

  const Book& book_;
  const Reduction& reduction_;
  std::vector<Variable> variables_;
  KeyWriter writer_;
};

/// The places at which a search could not work out what comes next.
std::vector<Obstacle> unknownsMetBy(const Book& book, Exploration& exploration);

}  // namespace ff::analysis
