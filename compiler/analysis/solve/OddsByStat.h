#pragma once

#include "compiler/analysis/solve/Estimate.h"
#include "compiler/analysis/solve/ValueFunction.h"

namespace ff::analysis {

/// The chance of meeting the goal, by the value that one stat has when the first section begins.
struct OddsByStat {
  struct Row {
    Word value = 0;
    /// The row is for this value and all higher ones, which play alike.
    bool orMore = false;
    /// The fraction of all games that start with this value.
    double share = 0;
    ChanceBounds chance;
    std::optional<Estimate> estimate;
  };

  const format::Variable* stat = nullptr;
  std::vector<Row> rows;
};

/// Whether it is a stat of one value.
bool hasTable(const Book& book, const format::Variable& variable);

/// Sums up the states in which games leave the set-up.
class StatTables {
 public:
  void add(const StateFields& fields, std::span<const Word> slots, double share,
           ChanceBounds chance);
  std::vector<OddsByStat> build(const Book& book) const;

 private:
  /// The chances are sums, weighted by the shares.
  std::map<Slot, std::map<Word, OddsByStat::Row>> rowsBySlot_;
};

/// By node: the share of the games from the first node that come to it, if it is a leaf or
/// the first of a cycle that has no way out. The chances are needed only for `Policy::Best`.
std::vector<double> sharesOfLeaves(const DecisionGraph& graph, Policy policy,
                                   const std::vector<ChanceBounds>& chances, BudgetWatch& watch);

/// One entry for each stat that can start with several values and can affect the game. There are
/// none unless they are ready soon after the budget is interrupted or late.
std::vector<OddsByStat> oddsByStats(const Book& book, StateSpace& space, Policy policy,
                                    ValueFunction& values, const SearchBudget& budget);

}  // namespace ff::analysis
