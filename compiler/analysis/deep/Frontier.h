#pragma once

#include "compiler/analysis/deep/Coverage.h"
#include "compiler/analysis/deep/Dependences.h"

namespace ff::analysis::deep {

/// Works out what stands between the games that have been seen and all that is still undecided.
class Frontier {
 public:
  /// A step that would decide something, and that play has not got to though it has entered the
  /// step's section.
  struct Obstacle {
    Word section = 0;
    /// What the guards read that play has never passed.
    std::set<Slot> cells;
    /// What the other guards read, but for the cells of fights.
    std::set<Slot> otherCells;
  };

  /// The arguments must outlive it.
  Frontier(const Book& book, const Reduction& reduction, const Coverage& coverage,
           const GuidedPlay& play, BudgetWatch& watch);

  /// The cells that a relaxation may forget, in order.
  const std::vector<Slot>& lastingCells() const { return lasting_; }
  /// Whether most loops of dice hold the cell, as fights do the hero's health. It is costly to
  /// track, and seldom what bars the way.
  bool isOfFights(Slot cell) const { return cellsOfFights_.contains(cell); }

  std::vector<Obstacle> obstacles();
  /// An aim for each step that may fail, and for each section that may leave a reader no way on.
  std::vector<Aim> hazards();

  /// The cells that may bar the way by which a relaxation gets to something undecided in one of
  /// these sections. The likeliest come first, and `tracked` are left out.
  std::vector<Slot> cellsToRefine(Exploration& relaxation, const std::set<Word>& sections,
                                  const std::set<Slot>& tracked);

 private:
  Dependences& dependencesIn(Word section);
  std::vector<StepId> decidingStepsIn(Word section) const;
  bool mayJumpTo(Word section, StepId id, Word destination) const;
  Obstacle obstacleAt(Word section, StepId id);
  std::set<Slot> cellsBefore(Word section, StepId id);
  std::set<Slot> cellsOfWaysOn(Word section);
  bool writesAny(Word section, StepId id, const std::set<Slot>& cells);
  void addCellsAlong(std::span<const Word> way, const std::set<Slot>& tracked,
                     std::vector<Slot>& ofChanges, std::vector<Slot>& ofJumps);

  Bytecode code_;
  const Reduction& reduction_;
  const Coverage& coverage_;
  const GuidedPlay& play_;
  Dependences::Allowance allowance_;
  std::vector<Slot> lasting_;
  std::set<Slot> cellsOfFights_;
  /// By the address of an offer of the author's.
  std::map<Address, const Verdict*> offers_;
  std::map<Word, Dependences> dependences_;
};

}  // namespace ff::analysis::deep
