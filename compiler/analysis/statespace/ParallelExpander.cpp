#include "compiler/analysis/statespace/ParallelExpander.h"

namespace ff::analysis {
namespace {

/// Adding a batch to its graph takes over a third of its time, so more would keep no more threads
/// busy.
constexpr std::size_t kLanes = 4;
constexpr std::size_t kMostNodesInBatch = 256;
constexpr std::size_t kUsualEdgesInBatch = 4'000;

std::size_t nodesInBatchOf(const KernelGraph& kernel) {
  const std::size_t expanded = kernel.graph.size() - kernel.unexpanded - kernel.exits.size();
  const std::size_t edgesPerNode = 1 + (kernel.graph.edges() / (1 + expanded));
  return std::clamp<std::size_t>(kUsualEdgesInBatch / edgesPerNode, 1, kMostNodesInBatch);
}

}  // namespace

void ParallelExpander::expand(std::span<const KernelId> kernels, SearchUsage allowance,
                              std::size_t maxNodes, JobQueue& queue) {
  while (lanes_.size() < kLanes) lanes_.emplace_back(book_, reduction_, runner_.texts());
  for (Lane& lane : lanes_) lane.frontier = nullptr;
  std::vector<Frontier> frontiers;
  for (const KernelId kernel : kernels) {
    KernelGraph& graph = graphs_[kernel];
    frontiers.push_back({kernel, graph.firstUnexpanded(), graph.graph.size() + maxNodes});
  }
  const SearchUsage limit = usage_ + allowance;
  std::deque<Lane*> busy;
  while (true) {
    for (std::size_t index = 0; index < kLanes && usage_.isBelow(limit); ++index) {
      if (!takeBatch(index, frontiers)) continue;
      Lane& lane = *busy.emplace_back(&lanes_[index]);
      queue.push([&lane, &kernel = reduction_.kernels[lane.frontier->kernel]](const Job& job) {
        if (job.budget.isSpent()) throw BudgetSpent{};
        BudgetWatch watch(job.budget);
        lane.expander.runBatch(kernel, watch);
      });
    }
    if (busy.empty()) return;
    queue.pop();
    endBatch(*busy.front(), limit);
    busy.pop_front();
  }
}

bool ParallelExpander::takeBatch(std::size_t lane, std::span<Frontier> frontiers) {
  if (lanes_[lane].frontier != nullptr) return false;
  GraphExpander& expander = lanes_[lane].expander;
  expander.beginBatch();
  for (Frontier& frontier : frontiers) {
    // A relaxation is quick only as long as a kernel's runs are all in one cache.
    if (!reduction_.windows.empty() && frontier.kernel % kLanes != lane) continue;
    const KernelGraph& graph = graphs_[frontier.kernel];
    if (graph.graph.size() >= frontier.maxNodes) continue;
    const std::size_t mostNodes = nodesInBatchOf(graph);
    std::size_t nodes = 0;
    for (; frontier.next < graph.graph.size() && nodes < mostNodes; ++frontier.next) {
      if (!graph.isUnexpanded(frontier.next)) continue;
      expander.addToBatch(graph, frontier.next);
      ++nodes;
    }
    if (nodes == 0) continue;
    lanes_[lane].frontier = &frontier;
    return true;
  }
  return false;
}

void ParallelExpander::endBatch(Lane& lane, const SearchUsage& limit) {
  KernelGraph& graph = graphs_[std::exchange(lane.frontier, nullptr)->kernel];
  if (usage_.isBelow(limit)) lane.expander.connectBatch(graph);
  runner_.addObservationsOf(lane.expander.runner());
  lane.usage = lane.expander.usage();
  usage_ = {};
  for (const Lane& each : lanes_) usage_ = usage_ + each.usage;
}

}  // namespace ff::analysis
