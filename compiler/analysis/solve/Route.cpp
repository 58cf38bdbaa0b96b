#include "compiler/analysis/solve/Route.h"

#include <cmath>
#include <queue>
#include <set>

namespace ff::analysis {
namespace {

// Costs, where a passage is 1.
constexpr double kMoveCost = 0.01;
/// For each factor of e by which a roll is less likely than the likeliest.
constexpr double kSurpriseCost = 3;
/// For each passage that is still to go. Above 1, it hurries the search at some cost in length.
constexpr double kDistanceCost = 3;
/// For each but the cheapest way from one state into a group. They would mostly be alike.
constexpr double kDetourCost = 50;

constexpr std::size_t kMaxNodesSearched = 50'000'000;

template <typename Item>
using CheapestFirst = std::priority_queue<std::pair<double, Item>,
                                          std::vector<std::pair<double, Item>>, std::greater<>>;

/// A best-first search over arrivals, with a search through the kernel for each.
class RouteFinder {
 public:
  RouteFinder(Survey& survey, const Goal& goal, Valuation& valuation)
      : space_(survey.space()),
        goal_(goal),
        valuation_(valuation),
        distances_(survey.distancesTo(goal)) {}

  Path run() {
    legs_.push_back({});
    for (waiting_.emplace(0, 0); !waiting_.empty() && searched_ < kMaxNodesSearched;) {
      const std::size_t id = waiting_.top().second;
      waiting_.pop();
      if (!seen_.insert(legs_[id].start).second) continue;
      if (const std::optional<NodeId> end = extend(id)) return pathBack(id, *end);
    }
    return {};
  }

 private:
  struct Leg {
    Entered start;
    double cost = 0;
    /// The leg before it, and the node by which that is left.
    std::size_t previous = 0;
    NodeId exit = 0;
  };

  struct Reached {
    NodeId node = 0;
    double cost = 0;
  };

  /// Gives the leaves, the cheapest first, and leaves the ways to them in `previous_`.
  std::vector<Reached> search(Entered start) {
    const Graph& graph = space_.graphOf(start.group).graph;
    const std::vector<Bounds>& chances = valuation_.within(start.group);
    const NodeId first = space_.groups()[start.group].arrivals[start.arrival].node;
    searched_ += space_.groups()[start.group].reach + 1;
    previous_.clear();
    std::vector<Reached> leaves;
    CheapestFirst<std::pair<NodeId, NodeId>> queue;
    for (queue.push({0, {first, first}}); !queue.empty();) {
      const auto [cost, edge] = queue.top();
      const NodeId node = edge.first;
      queue.pop();
      if (!previous_.insert(edge).second) continue;
      const bool isChoice = graph.kindOf(node) == Graph::Kind::Choice;
      if (graph.kindOf(node) == Graph::Kind::Leaf) leaves.push_back({node, cost});

      const std::span targets = graph.targetsOf(node);
      const auto worthOf = [&](std::size_t index) {
        return chances[targets[index]].low * (isChoice ? 1 : graph.weightsOf(node)[index]);
      };
      double best = 0;
      for (std::size_t index = 0; index < targets.size(); ++index)
        best = std::max(best, worthOf(index));
      for (std::size_t index = 0; index < targets.size(); ++index) {
        if (worthOf(index) == 0 || (isChoice && worthOf(index) < best * kAsGood)) continue;
        queue.push({cost + kMoveCost + (kSurpriseCost * std::log(best / worthOf(index))),
                    {targets[index], node}});
      }
    }
    return leaves;
  }

  /// Gives a node at which the goal is met, or else queues the legs that can follow.
  std::optional<NodeId> extend(std::size_t id) {
    const Leg leg = legs_[id];
    std::set<GroupId> entered;
    for (const auto& [node, cost] : search(leg.start)) {
      const Point point{leg.start.group, node};
      const Spot::Role role = space_.spotOf(point).role;
      if (role == Spot::Role::Finished &&
          goal_.isMetAt(space_.passageOf(point.group).section, space_.siteOf(point)))
        return node;
      const std::optional<Entered> next =
          role == Spot::Role::Leaving ? space_.follow(point) : std::nullopt;
      if (!next || seen_.contains(*next)) continue;

      const double total =
          leg.cost + 1 + cost + (entered.insert(next->group).second ? 0 : kDetourCost);
      waiting_.emplace(
          total + (kDistanceCost * distances_[space_.groups()[next->group].passage].value_or(0)),
          legs_.size());
      legs_.push_back({*next, total, id, node});
    }
    return std::nullopt;
  }

  Path pathBack(std::size_t id, NodeId node) {
    Path path;
    for (;; node = legs_[id].exit, id = legs_[id].previous) {
      const GroupId group = legs_[id].start.group;
      search(legs_[id].start);
      for (path.push_back({group, node}); previous_.at(node) != node;)
        path.push_back({group, node = previous_.at(node)});
      if (id == 0) return {path.rbegin(), path.rend()};
    }
  }

  StateSpace& space_;
  const Goal& goal_;
  Valuation& valuation_;
  std::vector<std::optional<std::uint32_t>> distances_;
  std::vector<Leg> legs_;
  CheapestFirst<std::size_t> waiting_;
  std::set<Entered> seen_;
  absl::flat_hash_map<NodeId, NodeId> previous_;
  std::size_t searched_ = 0;
};

}  // namespace

Path findRoute(Survey& survey, const Goal& goal, Valuation& valuation) {
  return RouteFinder(survey, goal, valuation).run();
}

}  // namespace ff::analysis
