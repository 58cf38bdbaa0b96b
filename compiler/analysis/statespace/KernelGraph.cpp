#include "compiler/analysis/statespace/KernelGraph.h"

namespace ff::analysis {
namespace {

// The peak memory of each object, including its containers' slack and its share of solving.
constexpr std::size_t kNodeBytes = 100;
constexpr std::size_t kEdgeBytes = 8;
constexpr std::size_t kWeightBytes = 20;
constexpr std::size_t kCopiesOfNodeKey = 2;

/// A chance that is too small for a double still decides a roll that can be tried for ever. So an
/// edge of this weight, to an unknown state, stands for all that may have been lost.
constexpr double kLostWeight = 1e-270;

bool mayHaveUnderflowed(const DecisionGraph::Edge& edge) {
  constexpr double kLeastAccurateWeight = 1e-280;
  return edge.weight < kLeastAccurateWeight;
}

}  // namespace

void Pace::noteRepeats(NodeId node, std::span<const DecisionGraph::Edge> edges) {
  constexpr double kRepeatsPerExpected = 35;
  double staying = 0;
  double leaving = 0;
  for (const auto& [target, weight] : edges) (target == node ? staying : leaving) += weight;
  if (staying > 0 && leaving > 0)
    mostRepeats = std::max(mostRepeats, kRepeatsPerExpected * (1 + (staying / leaving)));
}

NodeId GraphExpander::intern(KernelGraph& graph, std::string_view key) {
  const NodeId id = graph.keys.intern(key);
  if (id == graph.controls.size()) {
    graph.graph.addLeaf();
    const ControlState control =
        graph.controls.emplace_back(ControlState::ofTag(KeyReader(key).take()));
    const bool isExit = control.role != ControlState::Role::Waiting;
    std::vector<NodeId>& ranked = isExit ? graph.exits : graph.entries;
    graph.ranks.push_back(ranked.size());
    if (isExit || control.tag() == ControlState().tag()) ranked.push_back(id);
    if (!isExit) ++graph.unexpanded;
    ++usage_.states;
    addBytes(graph, kNodeBytes + (kCopiesOfNodeKey * key.size()));
  }
  return id;
}

void GraphExpander::expand(const Kernel& kernel, KernelGraph& graph, NodeId node,
                           BudgetWatch& watch) {
  edges_.clear();
  const std::size_t earlierWork = runner_.work();
  const std::size_t earlierWeights = graph.graph.storedWeights();
  const auto addEdge = [&](const Transition& transition) {
    watch.spend(1 + transition.steps);
    ++usage_.transitions;
    graph.pace.mostSteps = std::max(graph.pace.mostSteps, transition.steps);
    // Neighbouring totals of a roll often lead to the same state.
    if (!edges_.empty() && graph.keys[edges_.back().target] == transition.key) {
      edges_.back().weight += transition.weight;
    } else {
      edges_.push_back({intern(graph, transition.key), transition.weight});
    }
  };
  const DecisionGraph::Kind kind =
      runner_.forEachTransition(kernel, graph.keys[node], std::ref(addEdge));
  if (kind == DecisionGraph::Kind::Chance && std::ranges::any_of(edges_, mayHaveUnderflowed)) {
    const ControlState unknown{ControlState::Role::Unknown, graph.controls[node].site};
    edges_.push_back({intern(graph, KeyWriter().start(unknown.tag()).key()), kLostWeight});
  }
  graph.pace.noteRepeats(node, edges_);
  graph.graph.connect(node, kind, edges_);
  --graph.unexpanded;
  addBytes(graph, (kEdgeBytes * graph.graph.targetsOf(node).size()) +
                      (kWeightBytes * (graph.graph.storedWeights() - earlierWeights)));
  watch.spend(runner_.work() - earlierWork);
}

void GraphExpander::expandAll(const Kernel& kernel, KernelGraph& graph, const SearchUsage& limit,
                              std::size_t maxNodes, BudgetWatch& watch) {
  for (NodeId& node = graph.firstUnexpanded; graph.unexpanded > 0; ++node) {
    if (graph.controls[node].role != ControlState::Role::Waiting ||
        graph.graph.kindOf(node) != DecisionGraph::Kind::Leaf)
      continue;
    if (graph.graph.size() >= maxNodes || !usage().isBelow(limit)) return;
    expand(kernel, graph, node, watch);
  }
}

}  // namespace ff::analysis
