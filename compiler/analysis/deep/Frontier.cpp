#include "compiler/analysis/deep/Frontier.h"

#include <algorithm>
#include <ranges>

namespace ff::analysis::deep {
namespace {

constexpr Word kMaxWays = 50;
/// About a second.
constexpr std::int64_t kWorkOfDependences = 40'000'000;

/// The sections by which an exploration first came to a state.
std::vector<Word> sectionsOnWayTo(StateSpace& space, StateId state) {
  std::vector<Word> sections;
  for (const StateId each : pathTo(space, state)) {
    const Word section = space.regionOf(each.group).section;
    if (sections.empty() || sections.back() != section) sections.push_back(section);
  }
  return sections;
}

std::set<Slot> cellsOfMostDiceLoops(const Reduction& reduction) {
  std::map<Slot, std::size_t> counts;
  std::size_t loops = 0;
  for (const Region& region : reduction.regions) {
    if (!region.isDiceLoop) continue;
    ++loops;
    for (const StateField& field : reduction.kernels[region.kernel].sites.front().fields)
      ++counts[field.slots.begin];
  }
  std::set<Slot> cells;
  for (const auto& [cell, count] : counts) {
    if (2 * count > loops) cells.insert(cell);
  }
  return cells;
}

/// Takes from the lists in turn, and leaves out the cells that are `known`.
std::vector<Slot> interleaved(std::span<const Slot> first, std::span<const Slot> second,
                              std::set<Slot> known) {
  std::vector<Slot> cells;
  for (; !first.empty() || !second.empty(); std::swap(first, second)) {
    while (!first.empty() && known.contains(first.front())) first = first.subspan(1);
    if (!first.empty()) known.insert(cells.emplace_back(first.front()));
  }
  return cells;
}

void addTo(std::set<Slot>& cells, const std::set<Slot>& more) {
  cells.insert(more.begin(), more.end());
}

}  // namespace

Frontier::Frontier(const Book& book, const Reduction& reduction, const Coverage& coverage,
                   const GuidedPlay& play, BudgetWatch& watch)
    : code_(book),
      reduction_(reduction),
      coverage_(coverage),
      play_(play),
      allowance_{watch, kWorkOfDependences},
      lasting_(lastingCellsOf(reduction)),
      cellsOfFights_(cellsOfMostDiceLoops(reduction)) {
  for (const auto& [offset, choice] : coverage.choices()) {
    for (const Address offer : choice.offers) offers_[offer] = &choice.verdict;
  }
}

Dependences& Frontier::dependencesIn(Word section) {
  return dependences_.try_emplace(section, code_, reduction_.flows[section], lasting_, allowance_)
      .first->second;
}

bool Frontier::mayJumpTo(Word section, StepId id, Word destination) const {
  const FlowStep& step = reduction_.flows[section].steps[id];
  const Instruction jump = code_.at(step.address);
  if (jump.opcode == Opcode::GotoValue) return step.ranges[0].holds(destination);
  return jump.opcode == Opcode::Goto && std::cmp_equal(jump.operands[0] + 1, destination);
}

std::vector<StepId> Frontier::decidingStepsIn(Word section) const {
  const FlowGraph& flow = reduction_.flows[section];
  const Outcome goal = coverage_.goal().takesEnd() ? Outcome::End : Outcome::Win;
  std::vector<StepId> steps;
  allowance_.watch.spend(flow.steps.size());
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Instruction instruction = code_.at(flow.steps[id].address);
    bool decides = false;
    if (instruction.flow() == ControlFlow::Goto) {
      decides = std::ranges::any_of(flow.exits, [&](Word exit) {
        return coverage_.ofSection(exit).isUndecided() && mayJumpTo(section, id, exit);
      });
    } else if (instruction.effect() == SideEffect::Offers) {
      const auto offer = offers_.find(flow.steps[id].address);
      decides = offer != offers_.end() && offer->second->isUndecided();
    } else if (instruction.opcode == Opcode::Finish) {
      decides =
          static_cast<Outcome>(instruction.operands[0]) == goal && coverage_.ofGoal().isUndecided();
    }
    if (decides) steps.push_back(id);
  }
  return steps;
}

Frontier::Obstacle Frontier::obstacleAt(Word section, StepId id) {
  Dependences& dependences = dependencesIn(section);
  Obstacle obstacle{section, dependences.cellsReadBy(id)};
  for (const auto [guard, passed] : dependences.guardsOf(id)) {
    const bool wasPassed = play_.wasRun(reduction_.flows[section].steps[passed].address);
    addTo(wasPassed ? obstacle.otherCells : obstacle.cells, dependences.cellsReadBy(guard));
  }
  std::erase_if(obstacle.otherCells, [&](Slot cell) { return isOfFights(cell); });
  return obstacle;
}

std::vector<Frontier::Obstacle> Frontier::obstacles() {
  std::vector<Obstacle> obstacles;
  for (Word section = 0; section < std::ssize(reduction_.flows); ++section) {
    if (!coverage_.ofSection(section).isSeen()) continue;
    for (const StepId id : decidingStepsIn(section)) obstacles.push_back(obstacleAt(section, id));
  }
  return obstacles;
}

std::set<Slot> Frontier::cellsBefore(Word section, StepId id) {
  Dependences& dependences = dependencesIn(section);
  std::set<Slot> cells = dependences.cellsReadBy(id);
  for (const Dependences::Guard guard : dependences.guardsOf(id))
    addTo(cells, dependences.cellsReadBy(guard.step));
  return cells;
}

/// What the section's own choices and jumps depend on. Nothing if play cannot come back to it and
/// one of its choices is always there, or it has none.
std::set<Slot> Frontier::cellsOfWaysOn(Word section) {
  const std::vector<FlowStep>& steps = reduction_.flows[section].steps;
  std::set<Slot> all;
  bool hasChoice = false;
  bool hasOpenChoice = false;
  for (StepId id = 0; id < steps.size(); ++id) {
    const Instruction instruction = code_.at(steps[id].address);
    const bool isChoice = instruction.opcode == Opcode::Offer;
    if (steps[id].caller != kNoStep || (!isChoice && instruction.flow() != ControlFlow::Goto))
      continue;
    std::set<Slot> cells = cellsBefore(section, id);
    std::erase_if(cells, [&](Slot cell) { return isOfFights(cell); });
    hasChoice |= isChoice;
    hasOpenChoice |= isChoice && cells.empty();
    all.merge(cells);
  }
  if (!play_.places().isOnCycle(section) && hasChoice == hasOpenChoice) all.clear();
  return all;
}

std::vector<Aim> Frontier::hazards() {
  std::set<Aim> aims;
  for (Word section = 0; section < std::ssize(reduction_.flows); ++section) {
    if (!coverage_.ofSection(section).isSeen()) continue;
    const auto add = [&](const std::set<Slot>& cells) {
      if (!cells.empty()) aims.insert({section, {cells.begin(), cells.end()}});
    };
    add(cellsOfWaysOn(section));
    const std::vector<FlowStep>& steps = reduction_.flows[section].steps;
    for (StepId id = 0; id < steps.size(); ++id) {
      if (steps[id].mayFail || code_.at(steps[id].address).opcode == Opcode::Fail)
        add(obstacleAt(section, id).cells);
    }
  }
  return {aims.begin(), aims.end()};
}

/// Adds what governs the changes to tracked cells along the way, and what governs its jumps. The
/// cells that are met last go first.
void Frontier::addCellsAlong(std::span<const Word> way, const std::set<Slot>& tracked,
                             std::vector<Slot>& ofChanges, std::vector<Slot>& ofJumps) {
  for (std::size_t index = way.size(); index-- > 0;) {
    const Word section = way[index];
    for (StepId id = 0; id < reduction_.flows[section].steps.size() && allowance_.spend(); ++id) {
      if (writesAny(section, id, tracked))
        std::ranges::copy(cellsBefore(section, id), std::back_inserter(ofChanges));
      if (index + 1 < way.size() && mayJumpTo(section, id, way[index + 1]))
        std::ranges::copy(cellsBefore(section, id), std::back_inserter(ofJumps));
    }
  }
}

bool Frontier::writesAny(Word section, StepId id, const std::set<Slot>& cells) {
  const Dependences& dependences = dependencesIn(section);
  return std::ranges::any_of(cells, [&](Slot cell) { return dependences.writes(id, cell); });
}

std::vector<Slot> Frontier::cellsToRefine(Exploration& relaxation, const std::set<Word>& sections,
                                          const std::set<Slot>& tracked) {
  const std::vector<std::optional<StateId>> entries = firstEntriesOf(relaxation);
  const auto wayInto = [&](Word section) {
    return sectionsOnWayTo(relaxation.space(), entries[section].value());
  };
  const auto last = std::ranges::find_if(
      sections, [&](Word each) { return entries[each] && !decidingStepsIn(each).empty(); });
  if (last == sections.end()) return {};
  // The way to what comes after a section says more than the first way into it.
  const std::vector<Word>& exits = reduction_.flows[*last].exits;
  const auto beyond = std::ranges::find_if(
      exits, [&](Word each) { return entries[each] && coverage_.ofSection(each).isUndecided(); });

  std::vector<Slot> ofChanges;
  std::vector<Slot> ofJumps;
  for (const StepId id : decidingStepsIn(*last))
    std::ranges::copy(cellsBefore(*last, id), std::back_inserter(ofChanges));
  addCellsAlong(wayInto(beyond != exits.end() ? *beyond : *last), tracked, ofChanges, ofJumps);
  // In a hub, the first way in has passed none of the errands that change a cell.
  for (Word section = 0, ways = 0; section < std::ssize(entries) && ways < kMaxWays; ++section) {
    const auto writes = [&](StepId id) {
      return allowance_.spend() && writesAny(section, id, tracked);
    };
    const auto steps = static_cast<StepId>(reduction_.flows[section].steps.size());
    if (!entries[section] || !play_.places().areInOneCycle(section, *last) ||
        std::ranges::none_of(std::views::iota(StepId{0}, steps), writes))
      continue;
    addCellsAlong(wayInto(section), tracked, ofChanges, ofJumps);
    ++ways;
  }

  return interleaved(ofChanges, ofJumps, tracked);
}

}  // namespace ff::analysis::deep
