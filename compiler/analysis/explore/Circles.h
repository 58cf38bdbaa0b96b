#pragma once

#include "compiler/analysis/explore/Components.h"
#include "compiler/analysis/explore/StateSpace.h"

// A circle is a set of groups between which play can go round: a component of the groups' graph.
namespace ff::analysis {

/// Each after all that it leads to. A group that play never comes back to is one on its own.
Components circlesOf(StateSpace& space);
/// The same for passages, whatever the state.
Components circlesOf(const Reduction& reduction);

bool goesRound(StateSpace& space, std::span<const GroupId> circle);

/// About what `flatten` and solving its result would take.
std::size_t bytesToFlatten(StateSpace& space, std::span<const GroupId> circle);

/// Every state of some groups, as one graph.
struct Flattened {
  /// Its first nodes are the groups' arrivals, in order. Where play leaves the groups it has
  /// leaves.
  Graph graph;
  /// By node.
  std::vector<Point> points;
};

Flattened flatten(StateSpace& space, std::span<const GroupId> groups);

}  // namespace ff::analysis
