#pragma once

#include "compiler/analysis/explore/Circles.h"
#include "compiler/analysis/explore/Survey.h"
#include "compiler/analysis/solve/Schedule.h"

namespace ff::analysis {

/// The chance of meeting a goal from each state that a survey has found. It keeps only those of the
/// arrivals, and works out the others again when they are asked for.
class Valuation {
 public:
  /// `onProgress` is given the part that is done, from 0 to 1.
  Valuation(Survey& survey, const Goal& goal, Policy policy,
            const std::function<void(double)>& onProgress);

  Bounds at(Entered state) const { return ofArrivals_[state.group][state.arrival]; }
  /// By node, for those that the group's arrivals reach. They last until the next call.
  const std::vector<Bounds>& within(GroupId group);

 private:
  /// What the groups of one kernel share. The last two are made when they are first needed.
  struct Plan {
    /// The groups that reach most of its graph.
    std::size_t wideGroups = 0;
    Components components;
    std::optional<Schedule> schedule;
  };

  bool isWide(GroupId group);
  const Plan& planFor(GroupId group);
  void solveReached(GroupId group, const Components& components);
  void solveFlattened(std::span<const GroupId> circle);
  void solveBySweeps(std::span<const GroupId> circle);
  /// Gives whether a chance has risen.
  bool solveGroup(GroupId group);
  void solveComponent(const Graph& graph, std::span<const NodeId> component,
                      std::vector<Bounds>& chances);
  Bounds atLeaf(Point point);

  StateSpace& space_;
  const Goal& goal_;
  Policy policy_;
  std::vector<std::optional<std::uint32_t>> distances_;
  /// By group. They are empty until it has been solved.
  std::vector<std::vector<Bounds>> ofArrivals_;
  /// By kernel.
  std::vector<Plan> plans_;
  std::int64_t effort_;

  // Of the group at hand.
  std::vector<Bounds> ofNodes_;
  std::int64_t nodesSolved_ = 0;
  NodeMarks marks_;
  std::vector<NodeId> reached_;
  std::vector<std::uint32_t> order_;
};

}  // namespace ff::analysis
