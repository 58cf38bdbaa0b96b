#pragma once

#include "compiler/analysis/solve/Solution.h"
#include "compiler/analysis/solve/strategy/SeenValues.h"

namespace ff::analysis {

/// Finds the sections and items that every win needs. Those that all the wins of a sample have are
/// the candidates. Each is then taken out of the book, or out of a relaxation of it, and is needed
/// if that leaves no way to the goal.
class NeedsFinder {
 public:
  /// The arguments must outlive it.
  NeedsFinder(const Book& book, Exploration& whole, const Goal& goal);

  /// For each stop of a game, up to its last.
  void note(const Machine& game);
  void endGame(bool isWon);

  /// `gates` has the cells that are known to bar the way. Nothing if no win is known.
  std::optional<Needs> result(const Solution& solution, const std::set<Slot>& gates,
                              const SeenValues& seen, const SearchBudget& budget);

 private:
  /// Null if it is too large. With `cells` it is of a relaxation that keeps those.
  std::unique_ptr<Exploration> explore(const std::optional<std::set<Slot>>& cells,
                                       std::optional<Word> missingItem, const SeenValues& seen,
                                       const SearchBudget& budget) const;
  std::vector<std::optional<std::set<Slot>>> abstractionsToTry(const Solution& solution,
                                                               const std::set<Slot>& gates) const;
  std::vector<Word> neededSections(Exploration& exploration, std::vector<Word> candidates) const;
  Slot slotOf(Word item) const { return book_.data().inventory_slot() + item; }

  const Book& book_;
  Exploration& whole_;
  const Goal& goal_;
  /// The items that the book reads and all wins so far have held, and the sections that they share.
  std::vector<Word> items_;
  std::optional<std::vector<Word>> sections_;

  // For the current game.
  std::vector<Word> entered_;
  std::set<Word> held_;
};

}  // namespace ff::analysis
