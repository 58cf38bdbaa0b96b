#pragma once

#include "compiler/analysis/solve/Cycle.h"
#include "compiler/analysis/solve/DriftBound.h"
#include "compiler/analysis/solve/EvaluationOrder.h"
#include "compiler/analysis/statespace/Exploration.h"
#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {

/// The chances at the arrivals of one group. Those beyond its size are unknown.
class ArrivalChances {
 public:
  std::size_t size() const { return lows_.size(); }
  ChanceBounds operator[](std::size_t arrival) const {
    if (arrival >= lows_.size()) return kUnknownChance;
    return {lows_[arrival], highs_.empty() ? lows_[arrival] : highs_[arrival]};
  }

  void assign(std::size_t size, auto chanceOf) {
    lows_.resize(size);
    bool areExact = true;
    for (std::size_t arrival = 0; arrival < size; ++arrival) {
      const ChanceBounds chance = chanceOf(arrival);
      lows_[arrival] = chance.low;
      areExact &= chance.low == chance.high;
    }
    highs_.resize(areExact ? 0 : size);
    for (std::size_t arrival = 0; arrival < highs_.size(); ++arrival)
      highs_[arrival] = chanceOf(arrival).high;
  }
  /// Once it has two bounds for each arrival, threads may set different ones at once.
  void set(std::size_t arrival, ChanceBounds chance);
  void dropUpperBounds() { highs_.assign(lows_.size(), 1); }
  void shrinkIfExact() {
    if (highs_ == lows_) highs_ = std::vector<double>();
  }
  bool areExact() const { return highs_.empty(); }

 private:
  std::vector<double> lows_;
  /// Empty if they equal the lows, which halves the memory of an exact answer.
  std::vector<double> highs_;
};

/// What the groups of one kernel share.
struct KernelPlan {
  /// The number of groups that reach more than half of the kernel's graph.
  std::size_t wideGroups = 0;
  /// These are empty until the plan is made.
  StrongComponents components;
  std::optional<EvaluationOrder> order;
};

/// What all the threads of a valuation share.
struct Valuation {
  StateSpace& space;
  const Goal& goal;
  Policy policy = Policy::Best;
  /// By region, as `Exploration::distancesTo` gives them.
  std::vector<std::optional<std::uint32_t>> distances;
  /// By group.
  std::vector<ArrivalChances> chances;
  /// By kernel.
  std::vector<KernelPlan> plans;
  DriftBound drift{space};

  bool isWide(GroupId group) const {
    return 2 * space.groups()[group].reachedNodes > space.graphOf(group).graph.size();
  }
  /// Does nothing if the plan has been made.
  void makePlan(KernelId kernel, BudgetWatch& watch);
};

/// Works out the chances in a group, or in a cycle of groups, from those of the arrivals that it
/// leads to. Each thread has its own. Hard cycles draw on `effort`, as in `solveComponent`.
class GroupSolver {
 public:
  /// How a sweep rounds. If none that rounds up raises a chance, the chances are settled.
  enum class Rounding : std::uint8_t { Nearest, Up };

  explicit GroupSolver(Valuation& valuation)
      : valuation_(valuation),
        space_(valuation.space),
        cursor_(space_.reduction()),
        flattener_(space_) {}

  /// These three need the plan of the group's kernel.
  void solveGroup(GroupId group, std::int64_t& effort, BudgetWatch& watch);
  /// Only raises the group's chances. Returns whether any has risen by more than `Nearest` would
  /// make it, or with `Up`, at all.
  bool sweepGroup(GroupId group, Rounding rounding, std::int64_t& effort, BudgetWatch& watch);
  /// The chances by node, for the nodes that the arrivals reach. They are valid until the next
  /// call.
  const std::vector<ChanceBounds>& solveNodes(GroupId group, std::int64_t& effort,
                                              BudgetWatch& watch);

  /// Solves one part of a component as one graph, and returns whether its chances are exact. If the
  /// watch throws, the lower bounds are kept.
  bool solvePart(const ComponentParts& parts, std::size_t part, double& horizon,
                 std::int64_t& effort, BudgetWatch& watch);
  /// `chances` is by node. If the drift needs it, `horizon` is raised to the number of edges on
  /// which the lower bounds rest, even if the watch throws.
  void solveFlatGraph(const FlatGraph& flat, std::vector<ChanceBounds>& chances, double& horizon,
                      std::int64_t& effort, BudgetWatch& watch);

 private:
  /// The part of a kernel's graph that some arrivals reach.
  struct ReachedPart {
    std::optional<std::pair<KernelId, std::uint64_t>> kernelAndArrivals;
    std::vector<NodeId> leaves;
    /// The other components, in the order in which to solve them.
    std::vector<std::uint32_t> components;
  };

  /// Where the leaves of an evaluation order have led the last group. They lead the next to the
  /// same arrivals, if it has the same exit table and its successors have the same arrivals.
  struct LeafLinks {
    struct Link {
      std::uint32_t place = 0;
      std::uint32_t arrival = 0;
    };
    struct Successor {
      /// The id of its arrivals.
      std::uint64_t arrivals = 0;
      std::vector<Link> links;
    };

    std::optional<std::uint32_t> exitTable;
    std::vector<Successor> successors;
    /// The places of the leaves that lead to no arrival.
    std::vector<std::uint32_t> others;
  };

  /// Fills `chances_`: by place if it returns an order, and otherwise by node.
  const EvaluationOrder* evaluate(GroupId group, Rounding rounding, std::int64_t& effort,
                                  BudgetWatch& watch);
  void findReachedPart(GroupId group, const StrongComponents& components, BudgetWatch& watch);
  /// These two fill the first places of `chances_`. The first is false if the links do not fit.
  bool followLinks(GroupId group, std::span<const NodeId> leaves, BudgetWatch& watch);
  void makeLinks(GroupId group, std::span<const NodeId> leaves, BudgetWatch& watch);
  ChanceBounds atLeaf(StateId state, ControlState control);
  ChanceBounds atEnd(StateId state, ControlState control) const;

  Valuation& valuation_;
  const StateSpace& space_;
  StateSpace::Cursor cursor_;
  Flattener flattener_;
  std::vector<ChanceBounds> chances_;
  std::vector<ChanceBounds> spare_;
  /// These two are kept only if the drift needs them.
  Horizons horizons_;
  double horizon_ = 0;
  LeafLinks links_;
  ReachedPart part_;
  NodeMarks marks_;
  std::vector<NodeId> queue_;
};

}  // namespace ff::analysis
