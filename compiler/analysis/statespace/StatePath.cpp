#include "compiler/analysis/statespace/StatePath.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// Appends to `backwards` a shortest path to a wanted node, from the earliest arrival that has one.
/// Returns that arrival.
ArrivalId traceBack(StateSpace& space, GroupId group, const std::function<bool(NodeId)>& isWanted,
                    StatePath& backwards) {
  const DecisionGraph& graph = space.graphOf(group).graph;
  absl::flat_hash_map<NodeId, NodeId> previous;
  for (std::uint32_t arrival = 0; arrival < space.groups()[group].arrivals.size(); ++arrival) {
    const NodeId start = space.stateOf({group, arrival}).node;
    for (std::deque<NodeId> queue = {start}; !queue.empty(); queue.pop_front()) {
      NodeId node = queue.front();
      if (isWanted(node)) {
        for (; node != start; node = previous.at(node)) backwards.push_back({group, node});
        backwards.push_back({group, start});
        return {group, arrival};
      }
      for (const NodeId target : graph.targetsOf(node)) {
        if (previous.try_emplace(target, node).second) queue.push_back(target);
      }
    }
  }
  throw std::logic_error("a state cannot be reached from its group's arrivals");
}

}  // namespace

StatePath pathTo(StateSpace& space, StateId end) {
  StatePath path;
  ArrivalId entered =
      traceBack(space, end.group, [&](NodeId node) { return node == end.node; }, path);
  while (entered != ArrivalId()) {
    const GroupId from = space.sourceOf(entered);
    const auto leadsOn = [&](NodeId node) {
      return space.controlOf({from, node}).role == ControlState::Role::Leaving &&
             space.follow({from, node}) == entered;
    };
    entered = traceBack(space, from, leadsOn, path);
  }
  std::ranges::reverse(path);
  return path;
}

void appendInputs(KernelRunner& runner, const Reduction& reduction, const Region& region,
                  std::string_view from, std::string_view to, std::vector<ReplayInput>& inputs) {
  std::vector<Decision> likeliest;
  double highest = -1;
  runner.forEachTransition(
      reduction.kernels[region.kernel], from, [&](const Transition& transition) {
        if (transition.weight <= highest || transition.key != to) return;
        highest = transition.weight;
        likeliest.assign(transition.decisions.begin(), transition.decisions.end());
      });
  const FlowGraph& flow = reduction.flows[region.section];
  for (const auto& [site, value, offer] : likeliest) {
    const StepId step = region.steps[site];
    inputs.push_back(
        {flow.steps[step].address, flow.callsAbove(step), value, flow.turnsAround(step)});
  }
}

std::vector<ReplayInput> inputsAlong(StateSpace& space, const StatePath& path) {
  std::vector<ReplayInput> inputs;
  for (std::size_t index = 0; index + 1 < path.size(); ++index) {
    const auto [group, node] = path[index];
    if (space.controlOf(path[index]).role != ControlState::Role::Waiting) continue;
    const KeyTable& keys = space.graphOf(group).keys;
    appendInputs(space.runner(), space.reduction(), space.regionOf(group), keys[node],
                 keys[path[index + 1].node], inputs);
  }
  return inputs;
}

}  // namespace ff::analysis
