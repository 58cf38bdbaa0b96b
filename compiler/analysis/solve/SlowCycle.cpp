#include "compiler/analysis/solve/SlowCycle.h"

#include <absl/container/flat_hash_map.h>

#include "compiler/analysis/solve/PolicyIteration.h"
#include "compiler/analysis/solve/Quotient.h"

namespace ff::analysis {
namespace {

using Values = PolicyIteration::Values;

/// By Markov's inequality, at most 1 game in e takes e times the most steps that are expected from
/// any node. So about 1 in 10^16 takes this many times.
constexpr double kHorizonPerExpectedStep = 100;

class SlowCycleSolver {
 public:
  SlowCycleSolver(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                  std::vector<ChanceBounds>& chances, Effort& effort, Horizons* horizons)
      : cycle_(cycle), chances_(chances), effort_(effort), horizons_(horizons) {
    extract(graph, policy);
    quotient_ = quotientOf(graph_, effort);
  }

  void run() {
    PolicyIteration low(quotient_.graph, valuesOf(&ChanceBounds::low), effort_);
    Values upperBounds;
    try {
      upperBounds = low.run();
    } catch (...) {
      // What it has found so far is worth keeping, but has no horizon.
      if (horizons_ == nullptr) keepLowerBounds(low.lowerBounds());
      throw;
    }
    if (horizons_ != nullptr) findHorizons(low.picks());
    keepLowerBounds(low.lowerBounds());

    const auto isExact = [&](NodeId exit) { return chances_[exit].low == chances_[exit].high; };
    if (!std::ranges::all_of(exits(), isExact))
      upperBounds = PolicyIteration(quotient_.graph, valuesOf(&ChanceBounds::high), effort_).run();
    for (NodeId id = 0; id < cycle_.size(); ++id)
      raise(chances_[cycle_[id]], {0, static_cast<double>(upperBounds[quotient_.classOf[id]])});
  }

 private:
  std::span<const NodeId> exits() const { return std::span(originals_).subspan(cycle_.size()); }

  /// Makes a graph of the cycle's nodes, and then a leaf for each that they lead out to.
  void extract(const DecisionGraph& whole, Policy policy) {
    constexpr std::size_t kEffortPerLookup = 20;
    absl::flat_hash_map<NodeId, NodeId> ids(cycle_.size());
    const auto idOf = [&](NodeId node) {
      effort_.spend(kEffortPerLookup);
      const auto [entry, isNew] = ids.try_emplace(node, graph_.size());
      if (isNew) {
        graph_.addLeaf();
        originals_.push_back(node);
      }
      return entry->second;
    };
    for (const NodeId node : cycle_) idOf(node);
    std::vector<DecisionGraph::Edge> edges;
    for (NodeId id = 0; id < cycle_.size(); ++id) {
      const bool isChoice = takesBest(whole, cycle_[id], policy);
      edges.clear();
      const double* weight = whole.weightsOf(cycle_[id]).data();
      for (const NodeId target : whole.targetsOf(cycle_[id])) {
        if (isChoice || *weight > 0) edges.push_back({idOf(target), *weight});
        ++weight;
      }
      graph_.connect(id, isChoice ? DecisionGraph::Kind::Choice : DecisionGraph::Kind::Chance,
                     edges);
    }
  }

  Values valuesOf(double ChanceBounds::* bound) const {
    Values values(quotient_.graph.size());
    for (NodeId id = 0; id < graph_.size(); ++id) {
      long double& value = values[quotient_.classOf[id]];
      value = std::max<long double>(value, chances_[originals_[id]].*bound);
    }
    return values;
  }

  void keepLowerBounds(const Values& values) {
    for (NodeId id = 0; id < cycle_.size(); ++id) {
      const auto chance = static_cast<double>(values[quotient_.classOf[id]]);
      raise(chances_[cycle_[id]], {chance, chance});
    }
  }

  /// Picks for the whole graph that do what these do in the quotient. They are found from the exits
  /// backwards, so that they lead out of each end component.
  std::vector<NodeId> expand(const std::vector<NodeId>& picksOfClasses) const {
    constexpr NodeId kNoPick = ~NodeId{0};
    const std::vector<NodeId>& classOf = quotient_.classOf;
    std::vector<NodeId> picks(graph_.size(), kNoPick);
    std::vector<NodeId> queue;
    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (quotient_.graph.targetsOf(classOf[id]).empty()) picks[id] = queue.emplace_back(id);
    }
    const Sources sources(graph_, effort_);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const NodeId target = queue[next];
      for (const NodeId source : sources[target]) {
        const bool isAllowed = graph_.kindOf(source) == DecisionGraph::Kind::Chance ||
                               classOf[target] == classOf[source] ||
                               classOf[target] == picksOfClasses[classOf[source]];
        if (!isAllowed || picks[source] != kNoPick) continue;
        picks[source] = target;
        queue.push_back(source);
      }
    }
    return picks;
  }

  void findHorizons(const std::vector<NodeId>& picksOfClasses) {
    const Values none(graph_.size());
    const long double steps =
        ChainSolver(effort_).solve(chainOf(graph_, expand(picksOfClasses), none), none).mostSteps;
    double afterExit = 0;
    for (const NodeId exit : exits()) afterExit = std::max(afterExit, (*horizons_)[exit]);
    const double horizon = afterExit + static_cast<double>(kHorizonPerExpectedStep * steps);
    for (const NodeId node : cycle_) (*horizons_)[node] = horizon;
  }

  std::span<const NodeId> cycle_;
  std::vector<ChanceBounds>& chances_;
  Effort& effort_;
  Horizons* horizons_;
  DecisionGraph graph_;
  /// By node of `graph_`: its id in the whole graph.
  std::vector<NodeId> originals_;
  Quotient quotient_;
};

}  // namespace

bool solveSlowCycle(const DecisionGraph& graph, std::span<const NodeId> cycle, Policy policy,
                    std::vector<ChanceBounds>& chances, Effort& effort, Horizons* horizons) try {
  SlowCycleSolver(graph, cycle, policy, chances, effort, horizons).run();
  return true;
} catch (const EffortSpent&) {
  return false;
}

}  // namespace ff::analysis
