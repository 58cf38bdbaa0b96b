#include "compiler/analysis/statespace/ComponentParts.h"

#include <atomic>
#include <numeric>
#include <utility>

#include "compiler/analysis/slice/Jobs.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kLeastNodesInPart = 20'000;
/// The groups are dealt out to this many jobs.
constexpr std::size_t kJobsToConnect = 64;

}  // namespace

/// Union-find, which threads can share. A set is known by its lowest member, so the result does not
/// depend on their order.
class ComponentParts::ArrivalSets {
 public:
  explicit ArrivalSets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t size() const { return parents_.size(); }
  std::uint32_t find(std::uint32_t member) {
    for (std::uint32_t parent = 0; (parent = parents_[member]) != member;) {
      const std::uint32_t above = parents_[parent];
      if (above != parent) parents_[member].store(above, std::memory_order_relaxed);
      member = above;
    }
    return member;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    while (true) {
      auto [low, high] = std::minmax({find(a), find(b)});
      // This fails if another thread has just given `high` a parent.
      if (low == high || parents_[high].compare_exchange_strong(high, low)) return;
    }
  }

 private:
  std::vector<std::atomic<std::uint32_t>> parents_;
};

ComponentParts::ComponentParts(const StateSpace& space, std::span<const GroupId> groups)
    : space_(space), groups_(groups), parts_(1) {
  std::uint32_t count = 0;
  for (const GroupId group : groups) {
    firstIndexes_[group] = count;
    count += space.groups()[group].arrivals.size();
    parts_.front().nodes += space.groups()[group].reachedNodes;
  }
  parts_.front().arrivals.reserve(count);
  for (const GroupId group : groups) {
    for (std::uint32_t arrival = 0; arrival < space.groups()[group].arrivals.size(); ++arrival)
      parts_.front().arrivals.push_back({group, arrival});
  }
}

struct ComponentParts::Walk {
  struct Visit {
    NodeId node = 0;
    std::uint32_t nextEdge = 0;
    bool comesBack = false;
  };

  StateSpace::Cursor cursor;
  /// By arrival. Each node of a group is owned by the first arrival that reaches it.
  std::span<std::size_t> owned;
  std::vector<std::uint32_t> owners;
  NodeMarks isSeen;
  std::vector<Visit> path;
};

std::optional<std::uint32_t> ComponentParts::indexAfter(StateId leaving,
                                                        StateSpace::Cursor& cursor) const {
  const std::optional<ArrivalId> next = space_.follow(leaving, cursor);
  return next ? indexOf(*next) : std::nullopt;
}

std::vector<std::size_t> ComponentParts::connect(ArrivalSets& sets,
                                                 const SearchBudget& budget) const {
  std::vector<std::size_t> owned(sets.size());
  const std::size_t jobs = std::min(groups_.size(), kJobsToConnect);
  std::vector<std::unique_ptr<Walk>> walks(workersFor(budget, jobs));
  runJobs(budget, jobs, [&](const Job& job) {
    std::unique_ptr<Walk>& walk = walks[job.worker];
    if (!walk) walk = std::make_unique<Walk>(Walk{StateSpace::Cursor(space_.reduction()), owned});
    BudgetWatch watch(job.budget);
    for (std::size_t index = job.index; index < groups_.size(); index += jobs)
      connectGroup(groups_[index], *walk, sets, watch);
  });
  return owned;
}

void ComponentParts::connectGroup(GroupId group, Walk& walk, ArrivalSets& sets,
                                  BudgetWatch& watch) const {
  // A node from which no game comes back to the groups joins nothing, and so keeps no owner.
  constexpr std::uint32_t kNoOwner = ~0U;
  std::vector<std::uint32_t>& owners = walk.owners;
  std::vector<Walk::Visit>& path = walk.path;
  const KernelGraph& kernel = space_.graphOf(group);
  owners.resize(std::max(owners.size(), kernel.graph.size()));
  walk.isSeen.clear();
  std::uint32_t index = firstIndexes_.at(group);
  const auto reach = [&](NodeId node) {
    std::optional<std::uint32_t> joined;
    if (kernel.controls[node].role == ControlState::Role::Leaving)
      joined = indexAfter({group, node}, walk.cursor);
    if (!joined && walk.isSeen.add(node)) {
      owners[node] = index;
      return path.push_back({node});
    }
    if (!joined && owners[node] != kNoOwner) joined = owners[node];
    if (!joined) return;
    sets.unite(index, *joined);
    path.back().comesBack = true;
  };
  for (const std::uint32_t entry : space_.groups()[group].arrivals.entries()) {
    for (reach(kernel.entries[entry]); !path.empty(); watch.spend(1)) {
      const Walk::Visit last = path.back();
      if (const std::span targets = kernel.graph.targetsOf(last.node);
          last.nextEdge < targets.size()) {
        reach(targets[path.back().nextEdge++]);
        continue;
      }
      path.pop_back();
      ++walk.owned[index];
      if (!last.comesBack) owners[last.node] = kNoOwner;
      if (last.comesBack && !path.empty()) path.back().comesBack = true;
    }
    ++index;
  }
}

void ComponentParts::split(const SearchBudget& budget, BudgetWatch& watch) {
  const std::size_t count = parts_.front().arrivals.size();
  parts_.clear();
  ArrivalSets sets(count);
  std::vector<std::size_t> owned = connect(sets, budget);
  for (std::uint32_t index = 0; index < count; ++index) {
    watch.spend(1);
    if (const std::uint32_t first = sets.find(index); first != index) owned[first] += owned[index];
  }
  // From here on, a set's count gives way to the number of its part.
  positions_.resize(count);
  std::uint32_t index = 0;
  for (const GroupId group : groups_) {
    for (std::uint32_t arrival = 0; arrival < space_.groups()[group].arrivals.size(); ++arrival) {
      watch.spend(1);
      const std::uint32_t first = sets.find(index);
      if (first == index) {
        if (parts_.empty() || parts_.back().nodes >= kLeastNodesInPart) parts_.emplace_back();
        parts_.back().nodes += std::exchange(owned[first], parts_.size() - 1);
      }
      std::vector<ArrivalId>& arrivals = parts_[owned[first]].arrivals;
      positions_[index++] = arrivals.size();
      arrivals.push_back({group, arrival});
    }
  }
}

}  // namespace ff::analysis
