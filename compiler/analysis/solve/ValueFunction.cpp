#include "compiler/analysis/solve/ValueFunction.h"

#include <numeric>
#include <utility>

#include "compiler/analysis/solve/GroupSweeps.h"

namespace ff::analysis {
namespace {

/// Flattening may always use this much, even if the exploration has spent the whole memory budget.
constexpr std::size_t kLeastSpareBytes = 16 * kMebibyte;
/// A larger cycle is taken to pieces, which fit the caches and keep the threads busy.
constexpr std::size_t kMostBytesOfSmallCycle = 8 * kMebibyte;
constexpr std::size_t kSolverBytesPerNode = 44;
/// Less work than this is not worth a thread, and more jobs than this balance no better.
constexpr std::size_t kLeastNodesInJob = 50'000;
constexpr std::size_t kMostJobs = 64;
/// Once the budget is spent: how long to go on as before, and then how long to spend near the
/// start.
constexpr std::chrono::milliseconds kGraceToFinish{200};
constexpr std::chrono::milliseconds kGraceNearStart{150};

/// Cuts a list into jobs of about the same size. Returns where each begins, and then the end.
std::vector<std::size_t> cutIntoJobs(std::span<const std::size_t> sizes) {
  const std::size_t least =
      std::max(kLeastNodesInJob, std::reduce(sizes.begin(), sizes.end()) / kMostJobs);
  std::vector<std::size_t> starts = {0};
  std::size_t size = 0;
  for (std::size_t index = 0; index < sizes.size(); size += sizes[index++]) {
    if (size < least) continue;
    starts.push_back(index);
    size = 0;
  }
  starts.push_back(sizes.size());
  return starts;
}

}  // namespace

ValueFunction::ValueFunction(Exploration& exploration, const Goal& goal, Policy policy,
                             const SearchBudget& budget,
                             const std::function<void(double)>& onProgress)
    : space_(exploration.space()),
      valuation_{space_, goal, policy, exploration.distancesTo(goal)},
      spareBytes_(std::max(exploration.spareBytes(), kLeastSpareBytes)) {
  valuation_.chances.resize(space_.groups().size());
  valuation_.plans.resize(space_.reduction().kernels.size());
  solvers_.emplace_back(valuation_);
  try {
    solveAll(budget.withGrace(kGraceToFinish), onProgress);
  } catch (const BudgetSpent&) {
    isFinished_ = false;
    BudgetWatch watch(budget, kGraceNearStart);
    solveNearStart(watch);
  }
  jobs_.reset();
  while (solvers_.size() > 1) solvers_.pop_back();
}

const std::vector<ChanceBounds>& ValueFunction::within(GroupId group, BudgetWatch& watch) {
  if (current_ == group) return *ofNodes_;
  current_.reset();
  valuation_.makePlan(space_.regionOf(group).kernel, watch);
  ofNodes_ = &solvers_.front().solveNodes(group, effort_, watch);
  current_ = group;
  return *ofNodes_;
}

void ValueFunction::solveAll(const SearchBudget& budget,
                             const std::function<void(double)>& onProgress) {
  BudgetWatch watch(budget);
  for (GroupId group = 0; group < space_.groups().size(); ++group) {
    watch.spend(1);
    const std::size_t nodes = space_.graphOf(group).graph.size();
    bytesOfSolver_ = std::max(bytesOfSolver_, kSolverBytesPerNode * nodes);
    if (valuation_.isWide(group)) ++valuation_.plans[space_.regionOf(group).kernel].wideGroups;
  }
  const StrongComponents components = componentsOf(space_, watch);
  const std::vector<Task> tasks = tasksOf(components, watch);
  std::vector<GroupId> alone;
  for (const Task& task : tasks) {
    if (task.method == Task::Method::Alone) alone.push_back(task.groups.front());
  }
  makePlans(alone, budget, watch);
  for (auto first = tasks.begin(); first != tasks.end();) {
    const auto end = std::find_if(first, tasks.end(),
                                  [&](const Task& task) { return task.level != first->level; });
    solveLevel({std::exchange(first, end), end}, budget, watch);
    onProgress(static_cast<double>(end - tasks.begin()) / static_cast<double>(tasks.size()));
  }
}

/// By level. Within one, groups with the same kernel, arrivals and region stand together.
std::vector<ValueFunction::Task> ValueFunction::tasksOf(const StrongComponents& components,
                                                        BudgetWatch& watch) const {
  std::vector<Task> tasks;
  tasks.reserve(components.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    Task& task = tasks.emplace_back(components[index]);
    for (const GroupId group : task.groups) {
      watch.spend(1 + space_.groups()[group].successors.size());
      for (const GroupId next : space_.groups()[group].successors) {
        if (components.indexOf(next) != index)
          task.level = std::max(task.level, tasks[components.indexOf(next)].level + 1);
      }
    }
    if (!isCyclic(space_, task.groups)) continue;
    const bool isSmall = bytesToFlatten(space_, task.groups) <= kMostBytesOfSmallCycle;
    task.method = isSmall ? Task::Method::SmallCycle : Task::Method::LargeCycle;
  }
  const auto keyOf = [&](const Task& task) {
    const StateGroup& group = space_.groups()[task.groups.front()];
    return std::tuple(task.method, space_.reduction().regions[group.region].kernel,
                      group.arrivals.id(), group.region, task.groups.front());
  };
  std::ranges::sort(tasks, [&](const Task& a, const Task& b) {
    watch.spend(1);
    return a.level != b.level ? a.level < b.level : keyOf(a) < keyOf(b);
  });
  return tasks;
}

void ValueFunction::makePlans(std::span<const GroupId> groups, const SearchBudget& budget,
                              BudgetWatch& watch) {
  NodeMarks isListed;
  std::vector<KernelId> kernels;
  std::vector<std::size_t> sizes;
  for (const GroupId group : groups) {
    if (!isListed.add(space_.regionOf(group).kernel)) continue;
    kernels.push_back(space_.regionOf(group).kernel);
    sizes.push_back(space_.graphOf(group).graph.size());
  }
  const auto make = [&](std::size_t index, GroupSolver& /*solver*/, std::int64_t& /*effort*/,
                        BudgetWatch& own) {
    valuation_.makePlan(kernels[index], own);
    return true;
  };
  solveEach(sizes, 0, make, budget, watch);
}

void ValueFunction::solveLevel(std::span<const Task> tasks, const SearchBudget& budget,
                               BudgetWatch& watch) {
  for (; !tasks.empty() && tasks.back().method == Task::Method::LargeCycle;
       tasks = tasks.first(tasks.size() - 1))
    solveLargeCycle(tasks.back().groups, budget, watch);

  std::vector<std::size_t> sizes;
  for (const Task& task : tasks) sizes.push_back(nodesOf(task.groups));
  const auto solve = [&](std::size_t index, GroupSolver& solver, std::int64_t& effort,
                         BudgetWatch& own) {
    const std::span groups = tasks[index].groups;
    if (tasks[index].method == Task::Method::Alone) {
      solver.solveGroup(groups.front(), effort, own);
    } else {
      solveCycle(groups, 1, [&](std::span<double> horizons) {
        solver.solvePart(ComponentParts(space_, groups), 0, horizons.front(), effort, own);
      });
    }
    return std::ranges::all_of(groups,
                               [&](GroupId group) { return valuation_.chances[group].areExact(); });
  };
  const bool hasCycles = !tasks.empty() && tasks.back().method == Task::Method::SmallCycle;
  solveEach(sizes, hasCycles ? kMostBytesOfSmallCycle : 0, solve, budget, watch);
}

void ValueFunction::solveLargeCycle(std::span<const GroupId> component, const SearchBudget& budget,
                                    BudgetWatch& watch) {
  std::size_t bytesOfParts = 0;
  for (const GroupId group : component)
    bytesOfParts += ComponentParts::kBytesPerArrival * space_.groups()[group].arrivals.size();
  if (bytesOfParts > spareBytes_) return solveBySweeps(component, budget, watch);

  std::optional<ComponentParts> parts(std::in_place, space_, component);
  const std::size_t bytesPerNode = 1 + (bytesToFlatten(space_, component) /
                                        std::max<std::size_t>(parts->parts().front().nodes, 1));
  parts->split(budget, watch);
  std::vector<std::size_t> sizes;
  for (const ComponentParts::Part& part : parts->parts()) sizes.push_back(part.nodes);
  const std::size_t bytes = bytesOfParts + (bytesPerNode * std::ranges::max(sizes));
  if (bytes > spareBytes_) {
    parts.reset();
    return solveBySweeps(component, budget, watch);
  }
  solveCycle(component, sizes.size(), [&](std::span<double> horizons) {
    const auto solve = [&](std::size_t index, GroupSolver& solver, std::int64_t& effort,
                           BudgetWatch& own) {
      return solver.solvePart(*parts, index, horizons[index], effort, own);
    };
    solveEach(sizes, bytes, solve, budget, watch);
  });
}

void ValueFunction::solveCycle(std::span<const GroupId> component, std::size_t parts,
                               const std::function<void(std::span<double>)>& solve) {
  for (const GroupId group : component) {
    valuation_.chances[group].assign(space_.groups()[group].arrivals.size(),
                                     [](std::size_t /*arrival*/) { return kUnknownChance; });
  }
  std::vector<double> horizons(parts);
  const auto addDrift = [&] { valuation_.drift.addCycle(component, std::ranges::max(horizons)); };
  try {
    solve(horizons);
  } catch (const BudgetSpent&) {
    addDrift();
    throw;
  }
  addDrift();
  for (const GroupId group : component) valuation_.chances[group].shrinkIfExact();
}

/// Value iteration over the groups. It needs no extra memory, but may not converge within the
/// effort that is left.
void ValueFunction::solveBySweeps(std::span<const GroupId> component, const SearchBudget& budget,
                                  BudgetWatch& watch) {
  constexpr int kLeastSweeps = 6;
  constexpr std::int64_t kEffortPerNode = 3;
  makePlans(component, budget, watch);
  for (const GroupId group : component) {
    valuation_.chances[group].assign(space_.groups()[group].arrivals.size(),
                                     [](std::size_t /*arrival*/) { return ChanceBounds{}; });
  }
  const auto giveUp = [&] {
    for (const GroupId group : component) valuation_.chances[group].dropUpperBounds();
  };
  using enum GroupSolver::Rounding;
  GroupSolver::Rounding rounding = Nearest;
  const auto sweepBatch = [&](std::span<const GroupId> groups, std::span<char> haveRisen) {
    std::vector<std::size_t> sizes;
    for (const GroupId group : groups) sizes.push_back(nodesOf({&group, 1}));
    const auto sweep = [&](std::size_t index, GroupSolver& solver, std::int64_t& effort,
                           BudgetWatch& own) {
      haveRisen[index] = solver.sweepGroup(groups[index], rounding, effort, own) ? 1 : 0;
      effort -= kEffortPerNode * static_cast<std::int64_t>(sizes[index]);
      return true;
    };
    solveEach(sizes, 0, sweep, budget, watch);
  };
  try {
    GroupSweeps sweeps(space_, component, watch);
    const std::int64_t kept = std::max<std::int64_t>(effort_ / 2, 0);
    for (int count = 0; count < kLeastSweeps || effort_ > kept; ++count) {
      if (sweeps.sweep(sweepBatch, watch)) continue;
      if (rounding == Up) return;
      // Once the chances seem settled, sweeps that round up show whether they are.
      rounding = Up;
      sweeps.restart();
    }
  } catch (const BudgetSpent&) {
    giveUp();
    throw;
  }
  giveUp();
}

/// Work goes from the endings backwards, so when it is cut short nothing is known of the start.
/// This solves ever more of the states nearest to it, until the watch throws.
void ValueFunction::solveNearStart(BudgetWatch& watch) {
  constexpr std::size_t kFirstNodes = 100;
  constexpr std::size_t kGrowth = 3;
  const auto isUnknown = [&](ArrivalId state) { return at(state) == kUnknownChance; };
  ChanceBounds start = at({});
  std::vector<std::pair<ArrivalId, ChanceBounds>> found;
  double horizon = 0;
  try {
    for (std::size_t nodes = kFirstNodes;; nodes *= kGrowth) {
      const FlatGraph flat = flattenStart(space_, nodes, isUnknown, watch);
      std::vector<ChanceBounds> chances(flat.graph.size());
      solvers_.front().solveFlatGraph(flat, chances, horizon, effort_, watch);
      start = {std::max(start.low, chances.front().low), chances.front().high};
      found.clear();
      for (NodeId node = 1; node < flat.graph.size(); ++node) {
        if (space_.controlOf(flat.states[node]).tag() == ControlState().tag())
          found.emplace_back(space_.arrivalAt(flat.states[node]), chances[node]);
      }
      if (flat.graph.size() < nodes) break;
    }
  } catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): the last whole pass stands.
  }
  found.emplace_back(ArrivalId{}, start);
  std::vector<GroupId> groups;
  NodeMarks isListed;
  for (const auto& [state, chance] : found) {
    valuation_.chances[state.group].set(state.arrival, chance);
    if (isListed.add(state.group)) groups.push_back(state.group);
  }
  valuation_.drift.addCycle(groups, horizon);
}

// ---- Threads

void ValueFunction::solveEach(std::span<const std::size_t> sizes, std::size_t bytes,
                              const Solve& solve, const SearchBudget& budget, BudgetWatch& watch) {
  const std::vector<std::size_t> starts = cutIntoJobs(sizes);
  const std::size_t jobs = starts.size() - 1;
  if (jobs == 1) {
    for (std::size_t index = 0; index < sizes.size(); ++index)
      solve(index, solvers_.front(), effort_, watch);
    return;
  }
  SearchBudget fitting = budget;
  fitting.threads.count = std::min<std::size_t>(
      budget.threads.count, std::max<std::size_t>(1, spareBytes_ / (1 + bytes + bytesOfSolver_)));
  if (!jobs_ || jobs_->workers() != workersFor(fitting, SIZE_MAX)) jobs_.emplace(fitting);
  while (solvers_.size() < jobs_->workers()) solvers_.emplace_back(valuation_);

  const std::int64_t share = effort_ / static_cast<std::int64_t>(jobs);
  std::vector<std::int64_t> spent(jobs);
  std::vector<char> wantsMoreEffort(sizes.size());
  jobs_->run(jobs, [&](const Job& job) {
    if (job.budget.isInterrupted()) throw BudgetSpent{};
    BudgetWatch own(job.budget);
    std::int64_t effort = share;
    for (std::size_t index = starts[job.index]; index < starts[job.index + 1]; ++index) {
      const std::int64_t before = effort;
      const bool isFinal = solve(index, solvers_[job.worker], effort, own);
      // A cycle gives up only after it has had half of what was left.
      wantsMoreEffort[index] = !isFinal && effort <= before - (before / 4) ? 1 : 0;
    }
    spent[job.index] = share - effort;
  });
  effort_ -= std::reduce(spent.begin(), spent.end());
  for (std::size_t index = 0; index < sizes.size() && effort_ > 0; ++index) {
    if (wantsMoreEffort[index] != 0) solve(index, solvers_.front(), effort_, watch);
  }
}

std::size_t ValueFunction::nodesOf(std::span<const GroupId> groups) const {
  // A group takes as long as so many nodes, however few it has.
  constexpr std::size_t kNodesPerGroup = 40;
  std::size_t nodes = 0;
  for (const GroupId group : groups) nodes += kNodesPerGroup + space_.groups()[group].reachedNodes;
  return nodes;
}

}  // namespace ff::analysis
