#include "compiler/analysis/statespace/Explorer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

/// One kernel with endless states must not take the whole budget before the rest has been seen.
constexpr std::size_t kTasksToSpendTheBudget = 64;
/// Transitions count against the budget too, since dice with very many sides take time and may add
/// no states.
constexpr std::size_t kTransitionsPerState = 10;
constexpr std::size_t kFreeTransitions = 20'000'000;
constexpr std::size_t kWorkBetweenReports = 50'000;
/// What a group may spend on remembering the nodes that it has visited.
constexpr std::size_t kBitsPerArrival = 64;
constexpr std::size_t kLeastArrivalsToRemember = 8;

void dropRepeats(std::vector<GroupId>& groups) {
  std::ranges::sort(groups);
  groups.erase(std::ranges::unique(groups).begin(), groups.end());
}

}  // namespace

Explorer::Explorer(StateSpace& space, SearchBudget budget)
    : space_(space),
      budget_(std::move(budget)),
      priorities_(space.reduction().regions.size()),
      isQueued_(1),
      expansionsPerTask_(1 + (budget_.states / kTasksToSpendTheBudget)),
      lowBudgetTasks_(space.reduction().regions.size()) {
  enqueue(0);
}

void Explorer::useTopologicalOrder() {
  const StrongComponents components = componentsOf(space_.reduction());
  for (RegionId id = 0; id < priorities_.size(); ++id) priorities_[id] = components.indexOf(id);
}

Explorer::Status Explorer::run(std::size_t pauseAt) {
  while (status_ == Status::Paused && space_.states() < pauseAt) {
    if (round_.empty() && !startRound()) return status_ = Status::Complete;
    if (!isWithinBudget()) break;
    const Task task = round_.front();
    round_.pop_front();
    try {
      perform(task);
    } catch (const BudgetSpent&) {
      status_ = budget_.isInterrupted() ? Status::Interrupted : Status::OutOfTime;
    }
  }
  return status_;
}

void Explorer::enqueue(GroupId group) {
  isQueued_[group] = true;
  nextRounds_[priorities_[space_.groups()[group].region]].push_back(group);
}

bool Explorer::startRound() {
  if (nextRounds_.empty()) {
    if (deferred_.empty()) return false;
    dropRepeats(deferred_);
    for (const GroupId id : std::exchange(deferred_, {})) enqueue(id);
    expansionsPerTask_ = std::min(2 * expansionsPerTask_, budget_.states);
    tasksPerRegion_ = std::min(2 * tasksPerRegion_, budget_.states);
  }
  for (const GroupId id : nextRounds_.begin()->second) {
    isQueued_[id] = false;
    round_.push_back({id, static_cast<std::uint32_t>(space_.groups()[id].arrivals.size())});
  }
  nextRounds_.erase(nextRounds_.begin());
  return true;
}

void Explorer::perform(Task task) {
  StateGroup& group = space_.groups()[task.group];
  if (task.end <= group.explored) return;
  const bool hasHadItsShare = isBudgetLow() && lowBudgetTasks_[group.region] >= tasksPerRegion_;
  if (!hasHadItsShare && isBudgetLow()) ++lowBudgetTasks_[group.region];
  if (!hasHadItsShare && visitReachable(task)) {
    group.explored = task.end;
  } else {
    deferred_.push_back(task.group);
  }
}

/// Visits all that the task's arrivals reach in their kernel. False if it had to leave some out.
bool Explorer::visitReachable(Task task) {
  StateGroup& group = space_.groups()[task.group];
  const KernelGraph& kernel = space_.graphOf(task.group);
  successors_.clear();
  // Taking every exit again for a few new arrivals would cost their number squared.
  const bool areMostNew = 2 * group.explored <= task.end;
  if (areMostNew && task.end == kernel.entries.size() && kernel.unexpanded == 0) {
    takeEveryExit(task.group);
    return true;
  }

  marks_.clear();
  queue_.clear();
  for (std::uint32_t index = group.explored; index < task.end; ++index)
    queue_.push_back(group.arrivals[index].node);
  const auto earlier = visited_.find(task.group);
  const auto isVisited = [&, isKept = earlier != visited_.end()](NodeId node) {
    return isKept && node < earlier->second.size() && earlier->second[node];
  };

  std::size_t expansions = 0;
  bool isComplete = true;
  for (std::size_t index = 0; index < queue_.size(); ++index) {
    const StateId state{task.group, queue_[index]};
    watch_.spend(1 + kernel.graph.targetsOf(state.node).size());
    if (kernel.graph.kindOf(state.node) == DecisionGraph::Kind::Leaf) {
      if (const ControlState control = kernel.controls[state.node];
          control.role != ControlState::Role::Waiting) {
        takeExit(state, control);
      } else if (++expansions <= expansionsPerTask_ && isWithinBudget()) {
        space_.expand(state, watch_);
      } else {
        isComplete = false;
      }
    }
    for (const NodeId target : kernel.graph.targetsOf(state.node)) {
      if (!isVisited(target) && marks_.add(target)) queue_.push_back(target);
    }
  }
  group.reachedNodes = std::min(group.reachedNodes + queue_.size(), kernel.graph.size());
  if (isComplete) rememberVisited(task.group);
  return isComplete;
}

/// Every node is reachable from some entry, so a group that has all the entries needs no search.
void Explorer::takeEveryExit(GroupId group) {
  const KernelGraph& kernel = space_.graphOf(group);
  space_.groups()[group].reachedNodes = kernel.graph.size();
  for (const NodeId exit : kernel.exits) takeExit({group, exit}, kernel.controls[exit]);
}

void Explorer::rememberVisited(GroupId group) {
  const std::size_t nodes = space_.graphOf(group).graph.size();
  const std::size_t arrivals = space_.groups()[group].arrivals.size();
  if (arrivals < kLeastArrivalsToRemember || nodes > kBitsPerArrival * arrivals) return;
  std::vector<bool>& visited = visited_[group];
  visited.resize(nodes);
  for (const NodeId node : queue_) visited[node] = true;
}

void Explorer::takeExit(StateId state, ControlState control) {
  watch_.spend(1);
  if (control.role == ControlState::Role::Leaving) return leave(state);
  terminalStates_.try_emplace({space_.groups()[state.group].region, control.tag()}, state);
}

void Explorer::leave(StateId state) {
  const auto [id, arrival] = space_.enter(state);
  if (successors_.add(id)) {
    std::vector<GroupId>& successors = space_.groups()[state.group].successors;
    // Duplicates are dropped only when the vector is full, which amortises the cost.
    if (successors.size() == successors.capacity()) {
      dropRepeats(successors);
      successors.reserve(2 * successors.size());
    }
    successors.push_back(id);
    isQueued_.resize(space_.groups().size());
  }

  if (!isQueued_[id] && arrival >= space_.groups()[id].explored) enqueue(id);
}

bool Explorer::isBudgetLow() const {
  return 4 * space_.states() > 3 * budget_.states || 4 * space_.bytes() > 3 * budget_.bytes;
}

bool Explorer::isWithinBudget() {
  const std::size_t chargedTransitions =
      space_.transitions() - std::min(space_.transitions(), kFreeTransitions);
  if (std::max(space_.states(), chargedTransitions / kTransitionsPerState) >= budget_.states)
    status_ = Status::OutOfStates;
  if (space_.bytes() >= budget_.bytes) status_ = Status::OutOfMemory;
  if (const std::size_t work = space_.states() + space_.transitions(); work >= nextReportAt_) {
    nextReportAt_ = work + kWorkBetweenReports;
    if (!budget_.shouldContinue(space_.states())) status_ = Status::Interrupted;
  }
  return status_ == Status::Paused;
}

std::vector<RegionId> Explorer::openRegions() const {
  std::set<RegionId> open;
  for (const StateGroup& group : space_.groups()) {
    if (group.explored < group.arrivals.size()) open.insert(group.region);
  }
  for (const auto& [key, state] : terminalStates_) {
    if (space_.controlOf(state).role == ControlState::Role::Unknown) open.insert(key.first);
  }
  return {open.begin(), open.end()};
}

}  // namespace ff::analysis
