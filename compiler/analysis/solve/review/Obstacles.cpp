#include "compiler/analysis/solve/review/Obstacles.h"

#include <algorithm>

#include "compiler/analysis/solve/review/BookLines.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxObstacles = 5;
/// One with fewer values is no cause of trouble.
constexpr std::size_t kLeastValuesOfObstacle = 3;

std::string nameInBook(const format::Variable& variable) {
  const std::string name = variable.name()->str();
  if (variable.role() == format::Role::Initial) return "initial(" + name + ")";
  return variable.role() == format::Role::Visits ? "visits(" + name + ")" : name;
}

}  // namespace

VarietyTally::VarietyTally(const Book& book, const Reduction& reduction)
    : book_(book),
      reduction_(reduction),
      variables_{{{Obstacle::Kind::Items}}, {{Obstacle::Kind::OnceChoices}}} {
  const std::vector<Slot> lasting = lastingCellsOf(reduction);
  const auto addLive = [&](Variable& variable, Slot first, std::size_t count) {
    const auto live = std::ranges::lower_bound(lasting, first);
    if (live == lasting.end() || *live >= first + count) return;
    for (Slot slot = first; slot < first + count; ++slot) variable.slots.push_back(slot);
  };
  for (Slot item = 1; item <= book.data().items()->size(); ++item)
    addLive(variables_[0], book.data().inventory_slot() + item, 1);
  for (const format::Variable* variable : *book.data().variables()) {
    const bool isOnce = variable->role() == format::Role::Once;
    if (isOnce && flatbuffers::GetStringView(variable->owner()) == "~ when") continue;
    if (!isOnce) variables_.push_back({{Obstacle::Kind::Variable, nameInBook(*variable)}});
    addLive(isOnce ? variables_[1] : variables_.back(), variable->slot(),
            book.slotsOfType(variable->type()));
  }
  std::ranges::sort(variables_[1].slots);
  std::erase_if(variables_, [](const Variable& variable) { return variable.slots.empty(); });
}

void VarietyTally::note(const Machine& game) {
  for (Variable& variable : variables_) {
    writer_.start(0);
    for (const Slot slot : variable.slots) writer_.add(game.state().slots[slot]);
    variable.values.insert(std::hash<std::string_view>()(writer_.key()));
  }
}

std::vector<Obstacle> VarietyTally::result(const std::set<Slot>& tooCostly) const {
  const auto isNeeded = [&](const Variable* variable) {
    return std::ranges::any_of(variable->slots,
                               [&](Slot slot) { return tooCostly.contains(slot); });
  };
  std::vector<const Variable*> ranked;
  for (const Variable& variable : variables_) {
    if (variable.values.size() >= kLeastValuesOfObstacle || isNeeded(&variable))
      ranked.push_back(&variable);
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](const Variable* variable) {
    return std::pair(isNeeded(variable), variable->values.size());
  });
  ranked.resize(std::min(ranked.size(), kMaxObstacles));
  std::vector<Obstacle> obstacles;
  obstacles.reserve(ranked.size());
  for (const Variable* variable : ranked) {
    obstacles.push_back({variable->obstacle.kind, variable->obstacle.name, variable->values.size(),
                         linesThatChange(*variable)});
  }
  return obstacles;
}

std::vector<BookLine> VarietyTally::linesThatChange(const Variable& variable) const {
  const auto overlaps = [&](SlotRange slots) {
    const auto first = std::ranges::lower_bound(variable.slots, slots.begin);
    return first != variable.slots.end() && *first < slots.end;
  };
  const Bytecode code(book_);
  std::set<BookLine> lines;
  // The set-up only gives each its first value.
  for (const FlowGraph& flow : std::span(reduction_.flows).subspan(1)) {
    for (StepId id = 0; id < flow.steps.size(); ++id) {
      const Instruction instruction = code.at(flow.steps[id].address);
      bool writes = instruction.effect() == SideEffect::Stores && overlaps(flow.steps[id].pointee);
      for (std::size_t index = 0; index < instruction.operands.size(); ++index)
        writes |=
            isOutput(instruction.kinds()[index]) && overlaps(code.slotsOf(instruction, index));
      if (writes) lines.insert(bookLineOf(book_, flow, id));
    }
  }
  // A library's own declarations have no line in the book.
  std::erase_if(lines, [&](const BookLine& line) {
    return std::ranges::any_of(*book_.data().files(), [&](const format::File* file) {
      return file->is_library() && file->name()->string_view() == line.file;
    });
  });
  return {lines.begin(), lines.end()};
}

std::vector<Obstacle> unknownsMetBy(const Book& book, Exploration& exploration) {
  StateSpace& space = exploration.space();
  std::map<Obstacle::Kind, std::set<BookLine>> lines;
  for (const auto& [key, state] : exploration.explorer().terminalStates()) {
    const auto [role, site] = space.controlOf(state);
    if (role != ControlState::Role::Unknown) continue;
    const Region& region = space.regionOf(state.group);
    const bool isText = space.siteOf(state).kind == KernelSite::Kind::TypedText;
    lines[isText ? Obstacle::Kind::TypedText : Obstacle::Kind::TooLarge].insert(
        bookLineOf(book, exploration.reduction().flows[region.section], region.steps[site]));
  }
  std::vector<Obstacle> obstacles;
  obstacles.reserve(lines.size());
  for (const auto& [kind, places] : lines)
    obstacles.push_back({.kind = kind, .lines = {places.begin(), places.end()}});
  return obstacles;
}

}  // namespace ff::analysis
