#include "compiler/analysis/statespace/KernelGraph.h"

namespace ff::analysis {
namespace {

// The peak memory of each object, including its containers' slack and its share of solving.
constexpr std::size_t kNodeBytes = 100;
constexpr std::size_t kEdgeBytes = 8;
constexpr std::size_t kWeightBytes = 20;
constexpr std::size_t kCopiesOfNodeKey = 2;
constexpr std::size_t kMostBytesOfBatch = kMebibyte / 2;

/// A chance that is too small for a double still decides a roll that can be tried for ever. So an
/// edge of this weight, to an unknown state, stands for all that may have been lost.
constexpr double kLostWeight = 1e-270;

bool mayHaveUnderflowed(const DecisionGraph::Edge& edge) {
  constexpr double kLeastAccurateWeight = 1e-280;
  return edge.weight < kLeastAccurateWeight;
}

/// Another core may have read it last. One sweep takes its cache lines back far sooner than many
/// small writes would.
template <typename Buffer>
void clearForWriting(Buffer& buffer) {
  std::ranges::fill(buffer, typename Buffer::value_type());
  buffer.clear();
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

NodeId GraphExpander::intern(KernelGraph& graph, std::string_view key, std::uint32_t hash) {
  const NodeId id = graph.keys.intern(key, hash);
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
  connect(graph, node, runner_.forEachTransition(kernel, graph.keys[node], std::ref(addEdge)));
  watch.spend(runner_.work() - earlierWork);
}

void GraphExpander::connect(KernelGraph& graph, NodeId node, DecisionGraph::Kind kind) {
  if (kind == DecisionGraph::Kind::Chance && std::ranges::any_of(edges_, mayHaveUnderflowed)) {
    const ControlState unknown{ControlState::Role::Unknown, graph.controls[node].site};
    edges_.push_back({intern(graph, KeyWriter().start(unknown.tag()).key()), kLostWeight});
  }
  const std::size_t earlierWeights = graph.graph.storedWeights();
  graph.pace.noteRepeats(node, edges_);
  graph.graph.connect(node, kind, edges_);
  --graph.unexpanded;
  addBytes(graph, (kEdgeBytes * graph.graph.targetsOf(node).size()) +
                      (kWeightBytes * (graph.graph.storedWeights() - earlierWeights)));
}

// ---- Batches

void GraphExpander::beginBatch() {
  batch_.clear();
  nodeKeys_.clear();
}

void GraphExpander::addToBatch(const KernelGraph& graph, NodeId node) {
  const std::string_view key = graph.keys[node];
  batch_.push_back({node, static_cast<std::uint32_t>(key.size())});
  nodeKeys_.append(key);
}

void GraphExpander::runBatch(const Kernel& kernel, BudgetWatch& watch) {
  clearForWriting(batchEdges_);
  clearForWriting(targetKeys_);
  mostSteps_ = 0;
  KeyReader keys(nodeKeys_);
  const auto isFull = [&] {
    return targetKeys_.size() + (sizeof(BatchEdge) * batchEdges_.size()) > kMostBytesOfBatch;
  };
  for (std::size_t index = 0; index < batch_.size(); ++index) {
    BatchNode& node = batch_[index];
    const std::size_t firstEdge = batchEdges_.size();
    const std::size_t earlierWork = runner_.work();
    const auto addEdge = [&](const Transition& transition) {
      watch.spend(1 + transition.steps);
      if (!isFull()) addBatchEdge(transition, firstEdge);
    };
    node.kind = runner_.forEachTransition(kernel, keys.takeBytes(node.keyBytes), std::ref(addEdge));
    node.edges = batchEdges_.size() - firstEdge;
    watch.spend(runner_.work() - earlierWork);
    if (isFull()) batch_.resize(index);
  }
}

/// It merges neighbours as `expand` does, so that the weights are rounded alike.
void GraphExpander::addBatchEdge(const Transition& transition, std::size_t firstEdge) {
  const auto& [key, weight, decisions, steps] = transition;
  ++usage_.transitions;
  mostSteps_ = std::max(mostSteps_, steps);
  const BatchEdge edge{static_cast<std::uint32_t>(key.size()), KeyTable::hashOf(key), weight};
  if (batchEdges_.size() > firstEdge && batchEdges_.back().hash == edge.hash &&
      batchEdges_.back().keyBytes == edge.keyBytes && targetKeys_.ends_with(key)) {
    batchEdges_.back().weight += weight;
    return;
  }
  batchEdges_.push_back(edge);
  targetKeys_.append(key);
}

void GraphExpander::connectBatch(KernelGraph& graph) {
  graph.pace.mostSteps = std::max(graph.pace.mostSteps, mostSteps_);
  for (const BatchEdge& edge : batchEdges_) graph.keys.prefetch(edge.hash);
  KeyReader keys(targetKeys_);
  std::size_t next = 0;
  for (const BatchNode& node : batch_) {
    for (edges_.clear(); edges_.size() < node.edges; ++next) {
      const auto& [keyBytes, hash, weight] = batchEdges_[next];
      edges_.push_back({intern(graph, keys.takeBytes(keyBytes), hash), weight});
    }
    connect(graph, node.id, node.kind);
  }
}

}  // namespace ff::analysis
