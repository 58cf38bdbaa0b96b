#include "compiler/analysis/solve/Quotient.h"

#include <numeric>

namespace ff::analysis {
namespace {

using Kind = DecisionGraph::Kind;

/// Narrows a set of candidates to the maximal end components among them. A node can stay only by
/// the edges within its own *part*, and parts are split until each is strongly connected.
class EndComponentFinder {
 public:
  EndComponentFinder(const DecisionGraph& graph, Effort& effort)
      : graph_(graph),
        effort_(effort),
        sources_(graph, effort),
        isCandidate_(graph.size()),
        parts_(graph.size()),
        edgesToSpare_(graph.size()) {
    for (NodeId node = 0; node < graph.size(); ++node)
      isCandidate_[node] = !graph.targetsOf(node).empty();
  }

  /// Every other node is a component by itself.
  StrongComponents run() {
    // A long chain of end components would lose only one of them in each round.
    constexpr int kRoundsBeforeLookingNearby = 2;
    for (int round = 0;; ++round) {
      StrongComponents components(graph_.size(), [&](NodeId node) {
        effort_.spend(kEffortPerVisit);
        return isCandidate_[node] ? graph_.targetsOf(node) : std::span<const NodeId>();
      });
      if (!startFrom(components)) return components;
      while (!weakened_.empty()) {
        const NodeId node = weakened_.back();
        weakened_.pop_back();
        if (!isCandidate_[node]) {
          splitOff({&node, 1});
        } else if (round >= kRoundsBeforeLookingNearby) {
          splitOffIfSmall(node);
        }
      }
    }
  }

 private:
  static constexpr std::size_t kEffortPerVisit = 4;

  /// Returns whether a candidate has been dropped.
  bool startFrom(const StrongComponents& components) {
    for (NodeId node = 0; node < graph_.size(); ++node) parts_[node] = components.indexOf(node);
    partCount_ = components.size();
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (!isCandidate_[node]) continue;
      const std::span targets = graph_.targetsOf(node);
      effort_.spend(targets.size());
      edgesToSpare_[node] = graph_.kindOf(node) == Kind::Choice ? targets.size() - 1 : 0;
      for (const NodeId target : targets) {
        if (parts_[target] != parts_[node]) loseEdge(node);
      }
    }
    return !std::ranges::all_of(weakened_, [&](NodeId node) { return isCandidate_[node]; });
  }

  void loseEdge(NodeId node) {
    if (!isCandidate_[node]) return;
    isCandidate_[node] = edgesToSpare_[node]-- > 0;
    if (weakened_.empty() || weakened_.back() != node) weakened_.push_back(node);
  }

  /// None of the nodes may be able to stay by an edge to the rest of their part.
  void splitOff(std::span<const NodeId> nodes) {
    const std::uint32_t rest = parts_[nodes.front()];
    for (const NodeId node : nodes) parts_[node] = partCount_;
    ++partCount_;
    for (const NodeId node : nodes) {
      effort_.spend(1 + sources_[node].size());
      for (const NodeId source : sources_[node]) {
        if (parts_[source] == rest) loseEdge(source);
      }
    }
  }

  void splitOffIfSmall(NodeId start) {
    constexpr std::size_t kMaxNodes = 50;
    std::vector<NodeId> reached = {start};
    marks_.clear();
    marks_.add(start);
    for (std::size_t next = 0; next < reached.size(); ++next) {
      if (reached.size() > kMaxNodes) return;
      const std::span targets = graph_.targetsOf(reached[next]);
      effort_.spend(kEffortPerVisit + targets.size());
      for (const NodeId target : targets) {
        if (parts_[target] == parts_[start] && isCandidate_[target] && marks_.add(target))
          reached.push_back(target);
      }
    }
    splitOff(reached);
  }

  const DecisionGraph& graph_;
  Effort& effort_;
  Sources sources_;
  std::vector<bool> isCandidate_;
  std::vector<std::uint32_t> parts_;
  std::uint32_t partCount_ = 0;
  /// How many more of a node's edges may lead out before the node is forced out itself.
  std::vector<std::uint32_t> edgesToSpare_;
  /// The nodes that have lost an edge, and whose sources may not know of it yet.
  std::vector<NodeId> weakened_;
  NodeMarks marks_;
};

/// By node: the first from it on that does not have just one edge, or one on the ring that it leads
/// into.
std::vector<NodeId> findEndsOfRuns(const DecisionGraph& graph, Effort& effort) {
  constexpr NodeId kUnseen = ~NodeId{0};
  std::vector<NodeId> ends(graph.size(), kUnseen);
  std::vector<NodeId> run;
  for (NodeId start = 0; start < graph.size(); ++start) {
    effort.spend(1);
    NodeId node = start;
    for (run.clear(); ends[node] == kUnseen;) {
      ends[node] = run.emplace_back(node);
      if (graph.targetsOf(node).size() == 1) node = graph.targetsOf(node).front();
    }
    const NodeId end = ends[node];
    for (const NodeId each : run) ends[each] = end;
  }
  return ends;
}

/// Adds the edges of a node to `edges`, with each target replaced by its class.
void addEdges(const DecisionGraph& graph, NodeId node, const std::vector<NodeId>& classOf,
              std::vector<DecisionGraph::Edge>& edges, Effort& effort) {
  constexpr std::size_t kEffortPerEdge = 10;
  effort.spend(kEffortPerEdge * graph.targetsOf(node).size());
  const double* weight = graph.weightsOf(node).data();
  for (const NodeId target : graph.targetsOf(node)) edges.push_back({classOf[target], *weight++});
}

Quotient mergeRuns(const DecisionGraph& graph, Effort& effort) {
  const std::vector<NodeId> ends = findEndsOfRuns(graph, effort);
  Quotient result{{}, std::vector<NodeId>(graph.size())};
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (ends[node] == node) result.classOf[node] = result.graph.addLeaf();
  }
  for (NodeId node = 0; node < graph.size(); ++node)
    result.classOf[node] = result.classOf[ends[node]];
  std::vector<DecisionGraph::Edge> edges;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (ends[node] != node) continue;
    edges.clear();
    addEdges(graph, node, result.classOf, edges, effort);
    result.graph.connect(result.classOf[node], graph.kindOf(node), edges);
  }
  return result;
}

Quotient mergeEndComponents(const DecisionGraph& graph, Effort& effort) {
  const StrongComponents components = EndComponentFinder(graph, effort).run();
  const auto membersWith = [&](NodeId node) { return components[components.indexOf(node)]; };
  Quotient result{{}, std::vector<NodeId>(graph.size())};
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (node != membersWith(node).front()) continue;
    const NodeId id = result.graph.addLeaf();
    for (const NodeId member : membersWith(node)) result.classOf[member] = id;
  }
  std::vector<DecisionGraph::Edge> edges;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const std::span members = membersWith(node);
    if (node != members.front()) continue;
    edges.clear();
    for (const NodeId member : members) addEdges(graph, member, result.classOf, edges, effort);
    result.graph.connect(result.classOf[node],
                         members.size() > 1 ? Kind::Choice : graph.kindOf(node), edges);
  }
  return result;
}

}  // namespace

Quotient quotientOf(const DecisionGraph& graph, Effort& effort) {
  Quotient result = mergeRuns(graph, effort);
  Quotient merged = mergeEndComponents(result.graph, effort);
  for (NodeId& id : result.classOf) id = merged.classOf[id];
  result.graph = std::move(merged.graph);
  return result;
}

Sources::Sources(const DecisionGraph& graph, Effort& effort) : starts_(graph.size() + 1) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    effort.spend(1 + (2 * graph.targetsOf(node).size()));
    for (const NodeId target : graph.targetsOf(node)) ++starts_[target];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sources_.resize(starts_.back());
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const NodeId target : graph.targetsOf(node)) sources_[--starts_[target]] = node;
  }
}

}  // namespace ff::analysis
