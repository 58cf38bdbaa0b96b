#include "compiler/analysis/explore/Explorer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/explore/Circles.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kFirstTasksPerPassage = 2;
/// One kernel with endless states must not take the whole budget before the rest has been seen.
constexpr std::size_t kTasksToSpendTheBudget = 64;
/// Dice with very many sides take time and may make no states.
constexpr std::size_t kMovesPerState = 10;
constexpr std::size_t kFreeMoves = 20'000'000;
constexpr std::size_t kWorkBetweenReports = 50'000;
/// What a group may spend on remembering the nodes that it has visited.
constexpr std::size_t kBitsPerArrival = 64;
constexpr std::size_t kLeastArrivalsToKeepFlooded = 8;

void dropRepeats(std::vector<GroupId>& groups) {
  std::ranges::sort(groups);
  groups.erase(std::ranges::unique(groups).begin(), groups.end());
}

}  // namespace

Explorer::Explorer(StateSpace& space, Budget budget)
    : space_(space),
      budget_(std::move(budget)),
      stages_(space.reduction().passages.size()),
      isListed_(1),
      expansionsPerTask_(1 + (budget_.states / kTasksToSpendTheBudget)),
      tasksPerPassage_(kFirstTasksPerPassage),
      narrowTasks_(space.reduction().passages.size()) {
  list(0);
}

void Explorer::takePassagesInOrder() {
  const Components circles = circlesOf(space_.reduction());
  for (PassageId id = 0; id < stages_.size(); ++id) stages_[id] = circles.indexOf(id);
}

Explorer::Status Explorer::run(std::size_t pauseAt) {
  while (status_ == Status::Paused && space_.states() < pauseAt) {
    if (round_.empty() && !startRound()) return status_ = Status::Complete;
    if (!isWithinBudget()) break;
    const Task task = round_.front();
    round_.pop_front();
    perform(task);
  }
  return status_;
}

void Explorer::list(GroupId group) {
  isListed_[group] = true;
  nextRounds_[stages_[space_.groups()[group].passage]].push_back(group);
}

bool Explorer::startRound() {
  if (nextRounds_.empty()) {
    if (putOff_.empty()) return false;
    dropRepeats(putOff_);
    for (const GroupId id : std::exchange(putOff_, {})) list(id);
    expansionsPerTask_ = std::min(2 * expansionsPerTask_, budget_.states);
    tasksPerPassage_ = std::min(2 * tasksPerPassage_, budget_.states);
  }
  for (const GroupId id : nextRounds_.begin()->second) {
    isListed_[id] = false;
    round_.push_back({id, static_cast<std::uint32_t>(space_.groups()[id].arrivals.size())});
  }
  nextRounds_.erase(nextRounds_.begin());
  return true;
}

void Explorer::perform(Task task) {
  Group& group = space_.groups()[task.group];
  if (task.end <= group.explored) return;
  const bool hasHadItsShare = isNarrow() && narrowTasks_[group.passage] >= tasksPerPassage_;
  if (!hasHadItsShare && isNarrow()) ++narrowTasks_[group.passage];
  if (!hasHadItsShare && flood(task)) {
    group.explored = task.end;
  } else {
    putOff_.push_back(task.group);
  }
}

/// Visits all that the task's arrivals reach in their kernel. False if it had to leave some out.
bool Explorer::flood(Task task) {
  Group& group = space_.groups()[task.group];
  const KernelGraph& kernel = space_.graphOf(task.group);
  successors_.clear();
  if (task.end == kernel.entries.size() && kernel.unexpanded == 0) {
    takeEveryExit(task.group);
    return true;
  }

  marks_.clear();
  queue_.clear();
  for (std::uint32_t index = group.explored; index < task.end; ++index)
    queue_.push_back(group.arrivals[index].node);
  const auto earlier = flooded_.find(task.group);
  const auto isFlooded = [&, isKept = earlier != flooded_.end()](NodeId node) {
    return isKept && node < earlier->second.size() && earlier->second[node];
  };

  std::size_t expansions = 0;
  bool isWhole = true;
  for (std::size_t index = 0; index < queue_.size(); ++index) {
    const Point point{task.group, queue_[index]};
    if (kernel.graph.kindOf(point.node) == Graph::Kind::Leaf) {
      if (const Spot spot = kernel.spots[point.node]; spot.role != Spot::Role::Waiting) {
        takeExit(point, spot);
      } else if (++expansions <= expansionsPerTask_ && isWithinBudget()) {
        space_.expand(point);
      } else {
        isWhole = false;
      }
    }
    for (const NodeId target : kernel.graph.targetsOf(point.node)) {
      if (!isFlooded(target) && marks_.add(target)) queue_.push_back(target);
    }
  }
  group.reach = std::min(group.reach + queue_.size(), kernel.graph.size());
  if (isWhole) keepFlooded(task.group);
  return isWhole;
}

/// Every node was found from some entry, so a group that has all the entries needs no search.
void Explorer::takeEveryExit(GroupId group) {
  const KernelGraph& kernel = space_.graphOf(group);
  space_.groups()[group].reach = kernel.graph.size();
  for (const NodeId exit : kernel.exits) takeExit({group, exit}, kernel.spots[exit]);
}

void Explorer::keepFlooded(GroupId group) {
  const std::size_t nodes = space_.graphOf(group).graph.size();
  const std::size_t arrivals = space_.groups()[group].arrivals.size();
  if (arrivals < kLeastArrivalsToKeepFlooded || nodes > kBitsPerArrival * arrivals) return;
  std::vector<bool>& flooded = flooded_[group];
  flooded.resize(nodes);
  for (const NodeId node : queue_) flooded[node] = true;
}

void Explorer::takeExit(Point point, Spot spot) {
  if (spot.role == Spot::Role::Leaving) return leave(point);
  ends_.try_emplace({space_.groups()[point.group].passage, spot.tag()}, point);
}

void Explorer::leave(Point point) {
  const auto [id, arrival] = space_.enter(point);
  if (successors_.add(id)) {
    std::vector<GroupId>& successors = space_.groups()[point.group].successors;
    // Repeats are dropped only when the room runs out, which keeps the cost of that low.
    if (successors.size() == successors.capacity()) {
      dropRepeats(successors);
      successors.reserve(2 * successors.size());
    }
    successors.push_back(id);
    isListed_.resize(space_.groups().size());
  }

  if (!isListed_[id] && arrival >= space_.groups()[id].explored) list(id);
}

bool Explorer::isNarrow() const {
  return 4 * space_.states() > 3 * budget_.states || 4 * space_.bytes() > 3 * budget_.bytes;
}

bool Explorer::isWithinBudget() {
  const std::size_t chargedMoves = space_.moves() - std::min(space_.moves(), kFreeMoves);
  if (std::max(space_.states(), chargedMoves / kMovesPerState) >= budget_.states)
    status_ = Status::OutOfStates;
  if (space_.bytes() >= budget_.bytes) status_ = Status::OutOfMemory;
  if (const std::size_t work = space_.states() + space_.moves(); work >= nextReportAt_) {
    nextReportAt_ = work + kWorkBetweenReports;
    if (!budget_.goesOn(space_.states())) status_ = Status::Interrupted;
  }
  return status_ == Status::Paused;
}

std::vector<PassageId> Explorer::openPassages() const {
  std::set<PassageId> open;
  for (const Group& group : space_.groups()) {
    if (group.explored < group.arrivals.size()) open.insert(group.passage);
  }
  for (const auto& [place, point] : ends_) {
    if (space_.spotOf(point).role == Spot::Role::Unknown) open.insert(place.first);
  }
  return {open.begin(), open.end()};
}

}  // namespace ff::analysis
