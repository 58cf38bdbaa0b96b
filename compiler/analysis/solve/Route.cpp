#include "compiler/analysis/solve/Route.h"

#include <cmath>
#include <queue>
#include <set>

namespace ff::analysis {
namespace {

// Costs of the search, where passing through a region costs 1.
constexpr double kTransitionCost = 0.01;
/// For each factor of e by which a roll is less likely than the likeliest.
constexpr double kUnlikelinessCost = 3;
/// The heuristic's weight, for each region still to go. Above 1, it speeds up the search at some
/// cost in length.
constexpr double kDistanceCost = 3;
/// A penalty on all but the cheapest path from one state into a group, since they are mostly alike.
constexpr double kDetourCost = 50;

constexpr std::size_t kMaxNodesSearched = 50'000'000;
constexpr std::chrono::milliseconds kGraceForRoute{100};

template <typename Item>
using CheapestFirst = std::priority_queue<std::pair<double, Item>,
                                          std::vector<std::pair<double, Item>>, std::greater<>>;

/// A best-first search over arrivals, with a search through the kernel for each.
class RouteFinder {
 public:
  RouteFinder(Exploration& exploration, const Goal& goal, ValueFunction& values,
              const SearchBudget& budget)
      : space_(exploration.space()),
        goal_(goal),
        values_(values),
        watch_(budget, kGraceForRoute),
        distances_(exploration.distancesTo(goal)) {}

  StatePath run() {
    searchNodes_.push_back({});
    for (frontier_.emplace(0, 0); !frontier_.empty() && searched_ < kMaxNodesSearched;) {
      const std::size_t id = frontier_.top().second;
      frontier_.pop();
      if (!seen_.insert(searchNodes_[id].start).second) continue;
      if (const std::optional<NodeId> end = extend(id)) return pathBack(id, *end);
    }
    return {};
  }

 private:
  struct SearchNode {
    ArrivalId start;
    double cost = 0;
    /// The index of the search node before it, and the graph node by which that is left.
    std::size_t previous = 0;
    NodeId exit = 0;
  };

  struct ReachedLeaf {
    NodeId node = 0;
    double cost = 0;
  };

  /// Dijkstra's algorithm within one kernel. Returns the leaves, the cheapest first, and records
  /// the paths to them in `previous_`.
  std::vector<ReachedLeaf> search(ArrivalId start) {
    const DecisionGraph& graph = space_.graphOf(start.group).graph;
    const std::vector<ChanceBounds>& chances = values_.within(start.group, watch_);
    const NodeId first = space_.stateOf(start).node;
    searched_ += space_.groups()[start.group].reachedNodes + 1;
    previous_.clear();
    std::vector<ReachedLeaf> leaves;
    CheapestFirst<std::pair<NodeId, NodeId>> queue;
    for (queue.push({0, {first, first}}); !queue.empty();) {
      const auto [cost, edge] = queue.top();
      const NodeId node = edge.first;
      queue.pop();
      watch_.spend(1);
      if (!previous_.insert(edge).second) continue;
      const bool isChoice = graph.kindOf(node) == DecisionGraph::Kind::Choice;
      if (graph.kindOf(node) == DecisionGraph::Kind::Leaf) leaves.push_back({node, cost});

      const std::span targets = graph.targetsOf(node);
      const auto scoreOf = [&](std::size_t index) {
        return chances[targets[index]].low * (isChoice ? 1 : graph.weightsOf(node)[index]);
      };
      double best = 0;
      for (std::size_t index = 0; index < targets.size(); ++index)
        best = std::max(best, scoreOf(index));
      for (std::size_t index = 0; index < targets.size(); ++index) {
        if (scoreOf(index) == 0 || (isChoice && scoreOf(index) < best * kTieRatio)) continue;
        queue.push({cost + kTransitionCost + (kUnlikelinessCost * std::log(best / scoreOf(index))),
                    {targets[index], node}});
      }
    }
    return leaves;
  }

  /// Returns a node at which the goal is met, or else queues the arrivals that can follow.
  std::optional<NodeId> extend(std::size_t id) {
    const SearchNode current = searchNodes_[id];
    std::set<GroupId> entered;
    for (const auto& [node, cost] : search(current.start)) {
      const StateId state{current.start.group, node};
      const ControlState::Role role = space_.controlOf(state).role;
      if (role == ControlState::Role::Finished &&
          goal_.isMetAt(space_.regionOf(state.group).section, space_.siteOf(state)))
        return node;
      const std::optional<ArrivalId> next =
          role == ControlState::Role::Leaving ? space_.follow(state) : std::nullopt;
      if (!next || seen_.contains(*next)) continue;

      const double total =
          current.cost + 1 + cost + (entered.insert(next->group).second ? 0 : kDetourCost);
      frontier_.emplace(
          total + (kDistanceCost * distances_[space_.groups()[next->group].region].value_or(0)),
          searchNodes_.size());
      searchNodes_.push_back({*next, total, id, node});
    }
    return std::nullopt;
  }

  StatePath pathBack(std::size_t id, NodeId node) {
    StatePath path;
    for (;; node = searchNodes_[id].exit, id = searchNodes_[id].previous) {
      const GroupId group = searchNodes_[id].start.group;
      search(searchNodes_[id].start);
      for (path.push_back({group, node}); previous_.at(node) != node;)
        path.push_back({group, node = previous_.at(node)});
      if (id == 0) return {path.rbegin(), path.rend()};
    }
  }

  StateSpace& space_;
  const Goal& goal_;
  ValueFunction& values_;
  BudgetWatch watch_;
  std::vector<std::optional<std::uint32_t>> distances_;
  std::vector<SearchNode> searchNodes_;
  CheapestFirst<std::size_t> frontier_;
  std::set<ArrivalId> seen_;
  absl::flat_hash_map<NodeId, NodeId> previous_;
  std::size_t searched_ = 0;
};

}  // namespace

StatePath findRoute(Exploration& exploration, const Goal& goal, ValueFunction& values,
                    const SearchBudget& budget) try {
  return RouteFinder(exploration, goal, values, budget).run();
} catch (const BudgetSpent&) {
  return {};
}

}  // namespace ff::analysis
