#include "compiler/analysis/explore/Explorer.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ff::analysis {
namespace {

constexpr std::size_t kFirstTasksPerPassage = 2;
/// One kernel with endless states must not take the whole budget before the rest has been seen.
constexpr std::size_t kTasksToSpendTheBudget = 64;
/// Dice with very many sides take time and may make no states.
constexpr std::size_t kMovesPerState = 10;
constexpr std::size_t kFreeMoves = 20'000'000;
constexpr std::size_t kWorkBetweenReports = 50'000;

void dropRepeats(std::vector<GroupId>& groups) {
  std::ranges::sort(groups);
  groups.erase(std::ranges::unique(groups).begin(), groups.end());
}

}  // namespace

Explorer::Explorer(StateSpace& space, Budget budget)
    : space_(space),
      budget_(std::move(budget)),
      nextRound_{0},
      isListed_{true},
      expansionsPerTask_(1 + (budget_.states / kTasksToSpendTheBudget)),
      tasksPerPassage_(kFirstTasksPerPassage),
      narrowTasks_(space.reduction().passages.size()) {}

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

bool Explorer::startRound() {
  if (nextRound_.empty()) {
    nextRound_ = std::exchange(putOff_, {});
    expansionsPerTask_ = std::min(2 * expansionsPerTask_, budget_.states);
    tasksPerPassage_ = std::min(2 * tasksPerPassage_, budget_.states);
    dropRepeats(nextRound_);
  }
  for (const GroupId id : std::exchange(nextRound_, {})) {
    isListed_[id] = false;
    round_.push_back({id, static_cast<std::uint32_t>(space_.groups()[id].arrivals.size())});
  }
  return !round_.empty();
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
  marks_.clear();
  queue_.clear();
  for (std::uint32_t index = group.explored; index < task.end; ++index)
    queue_.push_back(group.arrivals[index].node);

  std::size_t expansions = 0;
  bool isWhole = true;
  for (std::size_t index = 0; index < queue_.size(); ++index) {
    const Point point{task.group, queue_[index]};
    if (kernel.graph.kindOf(point.node) == Graph::Kind::Leaf) {
      const Spot spot = kernel.spots[point.node];
      if (spot.role > Spot::Role::Leaving) {
        noteEnd(point, spot);
      } else if (spot.role == Spot::Role::Leaving) {
        leave(point);
      } else if (++expansions <= expansionsPerTask_ && isWithinBudget()) {
        space_.expand(point);
      } else {
        isWhole = false;
      }
    }
    for (const NodeId target : kernel.graph.targetsOf(point.node)) {
      if (marks_.add(target)) queue_.push_back(target);
    }
  }
  group.reach = std::min(group.reach + queue_.size(), kernel.graph.size());
  return isWhole;
}

void Explorer::noteEnd(Point point, Spot spot) {
  ends_.try_emplace({space_.groups()[point.group].passage, spot.tag()}, point);
}

void Explorer::leave(Point point) {
  const auto [id, arrival] = space_.enter(point);
  std::vector<GroupId>& successors = space_.groups()[point.group].successors;
  if (successors.empty() || successors.back() != id) {
    // Repeats are dropped only when the room runs out, which keeps the cost of that low.
    if (successors.size() == successors.capacity()) {
      dropRepeats(successors);
      successors.reserve(2 * successors.size());
    }
    successors.push_back(id);
  }

  isListed_.resize(space_.groups().size());
  if (arrival < space_.groups()[id].explored || isListed_[id]) return;
  isListed_[id] = true;
  nextRound_.push_back(id);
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
