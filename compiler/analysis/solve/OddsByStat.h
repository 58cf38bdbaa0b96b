#pragma once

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
  };

  const format::Variable* stat = nullptr;
  std::vector<Row> rows;
};

/// One entry for each stat that can start with several values and can affect the game. There are
/// none unless they are ready soon after the budget is interrupted or late.
std::vector<OddsByStat> oddsByStats(const Book& book, StateSpace& space, Policy policy,
                                    ValueFunction& values, const SearchBudget& budget);

}  // namespace ff::analysis
