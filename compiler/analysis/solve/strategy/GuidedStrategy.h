#pragma once

#include <set>

#include "compiler/analysis/solve/strategy/Strategy.h"

namespace ff::analysis {

/// A strategy with all that it needs to be played.
struct GuidedStrategy {
  /// The book, the exploration of it and the goal must outlive it.
  GuidedStrategy(const Book& book, Exploration& whole, const Goal& goal, PlayGraph::Guides guides,
                 std::size_t bytes)
      : graph(book, whole, goal, std::move(guides)), bytesForPlay(bytes) {}

  PlayGraph graph;
  Strategy strategy;
  /// The memory that is left for the graph.
  std::size_t bytesForPlay;
  /// The cells that were found to bar the way, and those that mattered but made too many states.
  std::set<Slot> gates;
  std::set<Slot> tooCostly;
};

}  // namespace ff::analysis
