#include "compiler/analysis/solve/GroupSweeps.h"

namespace ff::analysis {

GroupSweeps::GroupSweeps(const StateSpace& space, std::span<const GroupId> component,
                         BudgetWatch& watch)
    : groups_(component), predecessors_(component.size()) {
  absl::flat_hash_map<GroupId, std::uint32_t> indexes;
  for (const GroupId group : component) indexes.try_emplace(group, indexes.size());
  std::vector<std::uint32_t> batchOf(component.size());
  // A group's batch follows that of each neighbour that stands before it.
  for (std::uint32_t index = 0; index < component.size(); ++index) {
    std::vector<std::uint32_t> later;
    for (const GroupId successor : space.groups()[component[index]].successors) {
      watch.spend(1);
      const auto found = indexes.find(successor);
      if (found == indexes.end()) continue;
      const std::uint32_t next = found->second;
      predecessors_[next].push_back(index);
      if (next < index) batchOf[index] = std::max(batchOf[index], batchOf[next] + 1);
      if (next > index) later.push_back(next);
    }
    for (const std::uint32_t next : later)
      batchOf[next] = std::max(batchOf[next], batchOf[index] + 1);
    batches_.resize(std::max<std::size_t>(batches_.size(), batchOf[index] + 1));
    batches_[batchOf[index]].push_back(index);
  }
  for (std::vector<std::uint32_t>& batch : batches_) {
    std::ranges::sort(batch, {}, [&](std::uint32_t index) {
      watch.spend(1);
      const GroupId group = component[index];
      return std::tuple(space.regionOf(group).kernel, space.groups()[group].arrivals.id(), group);
    });
  }
  restart();
}

bool GroupSweeps::sweep(const SolveBatch& solve, BudgetWatch& watch) {
  bool isRising = false;
  std::vector<std::uint32_t> stale;
  std::vector<GroupId> groups;
  std::vector<char> haveRisen;
  for (const std::vector<std::uint32_t>& batch : batches_) {
    watch.spend(batch.size());
    stale.clear();
    groups.clear();
    for (const std::uint32_t index : batch) {
      if (!isStale_[index]) continue;
      isStale_[index] = false;
      stale.push_back(index);
      groups.push_back(groups_[index]);
    }
    if (stale.empty()) continue;
    haveRisen.assign(stale.size(), 0);
    solve(groups, haveRisen);
    for (std::size_t position = 0; position < stale.size(); ++position) {
      if (haveRisen[position] == 0) continue;
      isRising = true;
      for (const std::uint32_t earlier : predecessors_[stale[position]]) isStale_[earlier] = true;
    }
  }
  return isRising;
}

}  // namespace ff::analysis
