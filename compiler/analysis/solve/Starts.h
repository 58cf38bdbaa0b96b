#pragma once

#include "compiler/analysis/solve/Valuation.h"

namespace ff::analysis {

/// The chance of meeting the goal, by the value that one stat has when the first section begins.
struct OddsByStat {
  struct Row {
    Word value = 0;
    /// The row is for this value and all higher ones, which play alike.
    bool orMore = false;
    /// Of all games, those that start so.
    double share = 0;
    Bounds chance;
  };

  const format::Variable* stat = nullptr;
  std::vector<Row> rows;
};

/// For each stat that can start in several ways, and that can matter.
std::vector<OddsByStat> oddsByStats(const Book& book, StateSpace& space, Policy policy,
                                    Valuation& valuation);

}  // namespace ff::analysis
