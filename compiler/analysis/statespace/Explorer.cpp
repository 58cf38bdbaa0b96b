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
/// A relaxation is one try of many, so under a small budget it gets only this many for each state.
constexpr std::size_t kFreeRelaxedTransitionsPerState = 500;
constexpr std::size_t kWorkBetweenReports = 50'000;
/// What a group may spend on remembering the nodes that it has visited.
constexpr std::size_t kBitsPerArrival = 64;
constexpr std::size_t kLeastArrivalsToRemember = 8;
constexpr std::size_t kVisitedBytes = 130;
constexpr std::size_t kSuccessorBytes = 6;
constexpr std::size_t kMaxBytesOfReaches = kMebibyte;
constexpr std::size_t kLeastNodesToRemember = 32;
/// In a `ReachKey`, it stands for the arrivals of a group that has every entry, and the range is
/// then that of the kernel's exits.
constexpr std::uint64_t kAllEntries = UINT64_MAX;
/// A round with less work than this is not worth starting threads for.
constexpr std::size_t kLeastNodesForThreads = 300;
constexpr std::size_t kLeastTransitionsForThreads = 5'000;

/// A kernel numbers the texts that it makes as it goes, so all must have the same runner.
bool makesTexts(const Kernel& kernel) {
  return std::ranges::any_of(kernel.sites, [](const KernelSite& site) {
    return infoOf(site.opcode).effect() == SideEffect::MakesText ||
           site.opcode == Opcode::TextLength || site.opcode == Opcode::Matches;
  });
}

/// The part of a budget that is used before it runs low.
std::size_t plentyOf(std::size_t budget) { return budget - (budget / 4); }

void dropRepeats(auto& groups) {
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
  std::ranges::transform(space.reduction().kernels, std::back_inserter(isLeftToTasks_), makesTexts);
  enqueue(0);
}

void Explorer::useTopologicalOrder() {
  const StrongComponents components = componentsOf(space_.reduction());
  for (std::size_t index = 0; index < components.size(); ++index) {
    const RegionId id = components[index].front();
    for (const RegionId next : space_.reduction().regions[id].successors)
      priorities_[id] = std::max(priorities_[id], priorities_[next] + 1);
  }
}

Explorer::Status Explorer::run(std::size_t pauseAt, std::uint64_t pauseAtWork) {
  pauseAt_ = pauseAt;
  pauseAtWork_ = pauseAtWork;
  jobs_.emplace(budget_);
  try {
    while (status_ == Status::Paused && space_.states() < pauseAt && work() < pauseAtWork)
      advance();
  } catch (const BudgetSpent&) {
    status_ = budget_.isInterrupted() ? Status::Interrupted : Status::OutOfTime;
  }
  jobs_.reset();
  return status_;
}

void Explorer::advance() {
  if (round_.empty() && !startRound()) {
    status_ = Status::Complete;
    return;
  }
  if (!isWithinBudget()) return;
  if (isRoundExpanded_) {
    const Task task = round_.front();
    round_.pop_front();
    return perform(task);
  }
  expandKernelsOfRound();
  // After a pause it goes on, unless the kernels may have no end.
  isRoundExpanded_ =
      space_.states() < pauseAt_ || space_.states() >= statesBeforeRound_ + expansionsPerTask_;
}

[[gnu::noinline]] void Explorer::enqueue(GroupId group) {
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
  isRoundExpanded_ = false;
  statesBeforeRound_ = space_.states();
  return true;
}

/// Does on all threads what the round's tasks would do one after another.
void Explorer::expandKernelsOfRound() {
  const SearchUsage used = space_.usage();
  const std::size_t lastRound =
      used.transitions - std::exchange(transitionsBeforeRound_, used.transitions);
  if (isBudgetLow()) return;
  std::vector<KernelId> kernels;
  std::size_t unexpanded = 0;
  marks_.clear();
  for (const Task& task : round_) {
    const KernelId kernel = space_.regionOf(task.group).kernel;
    const std::size_t waiting = space_.graphOfKernel(kernel).unexpanded;
    if (waiting == 0 || isLeftToTasks_[kernel] || !marks_.add(kernel)) continue;
    kernels.push_back(kernel);
    unexpanded += waiting;
  }
  // The threads share one kernel only if it is not relaxed.
  if (kernels.size() < (space_.reduction().windows.empty() ? 1 : 2) ||
      (unexpanded < kLeastNodesForThreads && lastRound < kLeastTransitionsForThreads))
    return;

  const auto leftOf = [](std::size_t limit, std::size_t spent) {
    return limit - std::min(limit, spent);
  };
  const std::size_t states = std::min(pauseAt_, plentyOf(budget_.states));
  const std::size_t transitions =
      kTransitionsPerState * std::min(states, SIZE_MAX / (2 * kTransitionsPerState));
  std::vector<std::size_t> sizes;
  sizes.reserve(kernels.size());
  for (const KernelId kernel : kernels) sizes.push_back(space_.graphOfKernel(kernel).graph.size());
  const SearchUsage allowance{
      leftOf(states, used.states), leftOf(plentyOf(budget_.bytes), used.bytes),
      static_cast<std::size_t>(std::min<std::uint64_t>(
          leftOf(freeTransitions() + transitions, used.transitions), pauseAtWork_ - work()))};
  space_.parallelExpander().expand(kernels, allowance, expansionsPerTask_, *jobs_);
  // One that has grown so much may have no end, and must not do so in every round.
  for (std::size_t index = 0; index < kernels.size(); ++index) {
    if (space_.graphOfKernel(kernels[index]).graph.size() >= sizes[index] + expansionsPerTask_)
      isLeftToTasks_[kernels[index]] = true;
  }
}

void Explorer::perform(Task task) {
  StateGroup& group = space_.groups()[task.group];
  if (task.end <= group.explored) return;
  const bool hasHadItsShare = isBudgetLow() && lowBudgetTasks_[group.region] >= tasksPerRegion_;
  if (!hasHadItsShare && isBudgetLow()) ++lowBudgetTasks_[group.region];
  if (!hasHadItsShare && visitReachable(task)) {
    group.explored = task.end;
  } else if (isPausedInSetup(task)) {
    round_.push_front(task);
  } else {
    deferred_.push_back(task.group);
  }
}

/// Visits all that the task's arrivals reach in their kernel. False if it had to leave some out.
bool Explorer::visitReachable(Task task) {
  StateGroup& group = space_.groups()[task.group];
  const KernelGraph& kernel = space_.graphOf(task.group);
  const KernelId id = space_.regionOf(task.group).kernel;
  successors_.clear();
  // Taking every exit again for a few new arrivals would cost their number squared.
  const bool areMostNew = 2 * group.explored <= task.end;
  if (areMostNew && task.end == kernel.entries.size() && kernel.unexpanded == 0) {
    // Every node is reachable from some entry, so a group that has them all needs no search.
    const ReachKey whole{id, kAllEntries, 0, kernel.exits.size()};
    takeExits(task.group, whole, kernel.exits, kernel.graph.size());
    return true;
  }

  const ReachKey key{id, group.arrivals.id(), group.explored, task.end};
  if (const auto known = reaches_.find(key); known != reaches_.end()) {
    takeExits(task.group, key, known->second.exits, known->second.nodes);
    return true;
  }
  if (!search(task)) return false;
  rememberVisited(task.group);
  rememberReach(key);
  return true;
}

/// Leaves the nodes that it has reached in `queue_`.
bool Explorer::search(Task task) {
  StateGroup& group = space_.groups()[task.group];
  const KernelGraph& kernel = space_.graphOf(task.group);
  marks_.clear();
  queue_.clear();
  for (std::uint32_t index = group.explored; index < task.end; ++index)
    queue_.push_back(kernel.entries[group.arrivals.entries()[index]]);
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
      } else if (++expansions <= expansionsPerTask_ && isWithinBudget() && !isPausedInSetup(task)) {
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
  return isComplete;
}

/// `nodes` is the number that lie on the way to them.
void Explorer::takeExits(GroupId group, const ReachKey& key, std::span<const NodeId> exits,
                         std::size_t nodes) {
  const KernelGraph& kernel = space_.graphOf(group);
  std::size_t& reached = space_.groups()[group].reachedNodes;
  reached = std::min(reached + nodes, kernel.graph.size());
  Departures* departures = departuresOf(group, key, exits);
  if (departures == nullptr) {
    for (const NodeId exit : exits) takeExit({group, exit}, kernel.controls[exit]);
    return;
  }
  for (const NodeId end : departures->ends) addTerminal({group, end}, kernel.controls[end]);
  for (Departures::Bundle& bundle : departures->bundles)
    noteArrival(group, space_.enter(group, bundle));
  watch_.spend(exits.size());
}

/// Null for a group that has no exit table.
Departures* Explorer::departuresOf(GroupId group, const ReachKey& key,
                                   std::span<const NodeId> exits) {
  constexpr std::size_t kDeparturesBytes = 160;
  constexpr std::size_t kBundleBytes = 130;
  constexpr std::size_t kExitBytes = 6;
  /// The allowances for solving leave room for this part of the space's memory.
  constexpr std::size_t kBytesPerCachedByte = 64;
  const std::optional<std::uint32_t> table = space_.addExitTable(group);
  if (!table) return nullptr;
  if (bytesOfDepartures_ > kMaxBytesOfReaches + (space_.bytes() / kBytesPerCachedByte)) {
    departures_.clear();
    bytesOfDepartures_ = 0;
  }
  const auto [entry, isNew] = departures_.try_emplace({key, *table});
  if (isNew) {
    space_.cacheExits(group, exits, *jobs_);
    entry->second = space_.departuresOf(group, exits);
    bytesOfDepartures_ += kDeparturesBytes + (kBundleBytes * entry->second.bundles.size()) +
                          (kExitBytes * exits.size());
  }
  return &entry->second;
}

void Explorer::rememberReach(const ReachKey& key) {
  constexpr std::size_t kReachBytes = 128;
  if (queue_.size() < kLeastNodesToRemember) return;
  if (bytesOfReaches_ > kMaxBytesOfReaches) {
    reaches_.clear();
    bytesOfReaches_ = 0;
  }
  const KernelGraph& kernel = space_.graphOfKernel(std::get<0>(key));
  Reach& reach = reaches_[key] = {queue_.size()};
  std::ranges::copy_if(queue_, std::back_inserter(reach.exits), [&](NodeId node) {
    return kernel.controls[node].role != ControlState::Role::Waiting;
  });
  bytesOfReaches_ += kReachBytes + (sizeof(NodeId) * reach.exits.size());
}

void Explorer::rememberVisited(GroupId group) {
  const std::size_t nodes = space_.graphOf(group).graph.size();
  const std::size_t arrivals = space_.groups()[group].arrivals.size();
  if (arrivals < kLeastArrivalsToRemember || nodes > kBitsPerArrival * arrivals) return;
  std::vector<bool>& visited = visited_[group];
  space_.addBytes((visited.empty() ? kVisitedBytes : 0) + ((nodes - visited.size()) / 4));
  visited.resize(nodes);
  for (const NodeId node : queue_) visited[node] = true;
}

void Explorer::takeExit(StateId state, ControlState control) {
  watch_.spend(1);
  if (control.role != ControlState::Role::Leaving) return addTerminal(state, control);
  noteArrival(state.group, space_.enter(state));
}

void Explorer::noteArrival(GroupId from, ArrivalId arrival) {
  const auto [id, index] = arrival;
  if (successors_.add(id)) addSuccessor(from, id);
  if (!isQueued_[id] && index >= space_.groups()[id].explored) enqueue(id);
}

[[gnu::noinline]] void Explorer::addTerminal(StateId state, ControlState control) {
  terminalStates_.try_emplace({space_.groups()[state.group].region, control.tag()}, state);
}

[[gnu::noinline]] void Explorer::addSuccessor(GroupId group, GroupId successor) {
  auto& successors = space_.groups()[group].successors;
  // Duplicates are dropped only when the vector is full, which amortises the cost.
  if (const std::size_t capacity = successors.capacity(); successors.size() == capacity) {
    dropRepeats(successors);
    successors.reserve(2 * successors.size());
    space_.addBytes(kSuccessorBytes * (successors.capacity() - capacity));
  }
  successors.push_back(successor);
  isQueued_.resize(space_.groups().size());
}

bool Explorer::isBudgetLow() const {
  return space_.states() > plentyOf(budget_.states) || space_.bytes() > plentyOf(budget_.bytes);
}

std::size_t Explorer::freeTransitions() const {
  const bool isSmall = budget_.states < kFreeTransitions / kFreeRelaxedTransitionsPerState;
  return isSmall && !space_.reduction().windows.empty()
             ? budget_.states * kFreeRelaxedTransitionsPerState
             : kFreeTransitions;
}

bool Explorer::isWithinBudget() {
  const auto [states, bytes, transitions] = space_.usage();
  const std::size_t chargedTransitions = transitions - std::min(transitions, freeTransitions());
  if (std::max(states, chargedTransitions / kTransitionsPerState) >= budget_.states)
    status_ = Status::OutOfStates;
  if (bytes >= budget_.bytes) status_ = Status::OutOfMemory;
  if (const std::size_t work = states + transitions; work >= nextReportAt_) {
    nextReportAt_ = work + kWorkBetweenReports;
    if (!budget_.shouldContinue(states)) status_ = Status::Interrupted;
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
