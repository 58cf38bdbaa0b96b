#include "compiler/analysis/solve/review/NeedsFinder.h"

#include <algorithm>

#include "compiler/analysis/slice/Jobs.h"
#include "compiler/analysis/solve/strategy/Abstraction.h"
#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxStatesForNeeds = 30'000;
constexpr std::size_t kMaxNodesForNeeds = 300'000;
/// For all the items together, and for all the sections.
constexpr std::size_t kStatesForItems = 600'000;
constexpr std::size_t kNodesForSections = 100'000'000;

/// A value is stored no higher than its cap, so with a cap of 0 the item is gone at once.
void dropItem(Reduction& reduction, Slot slot) {
  for (Region& region : reduction.regions) {
    for (StateField& field : region.context) field.cap = field.slots.begin == slot ? 0 : field.cap;
  }
  for (Kernel& kernel : reduction.kernels) {
    for (KernelSite& site : kernel.sites) site.fields = site.fields.withCap(slot, 0);
  }
}

}  // namespace

NeedsFinder::NeedsFinder(const Book& book, Exploration& whole, const Goal& goal)
    : book_(book), whole_(whole), goal_(goal) {
  const std::vector<Slot> lasting = lastingCellsOf(whole.reduction());
  for (Word item = 1; item <= static_cast<Word>(book.data().items()->size()); ++item) {
    if (std::ranges::binary_search(lasting, slotOf(item))) items_.push_back(item);
  }
}

void NeedsFinder::note(const Machine& game) {
  const State& state = game.state();
  if (state.signal == Signal::Section) entered_.push_back(state.section);
  for (const Word item : items_) {
    if (state.slots[slotOf(item)] != 0) held_.insert(item);
  }
}

void NeedsFinder::endGame(bool isWon) {
  if (isWon) {
    const std::set<Word> entered(entered_.begin(), entered_.end());
    if (!sections_) sections_ = entered_;
    std::erase_if(*sections_, [&](Word section) { return !entered.contains(section); });
    std::erase_if(items_, [&](Word item) { return !held_.contains(item); });
  }
  entered_.clear();
  held_.clear();
}

std::optional<Needs> NeedsFinder::result(const Solution& solution, const std::set<Slot>& gates,
                                         const SeenValues& seen, const SearchBudget& budget) {
  if (!sections_ && solution.route.empty()) return std::nullopt;
  std::vector<Word> sections = sections_.value_or(std::vector<Word>());
  if (!sections_) {
    for (const Solution::RouteStep& step : solution.route) sections.push_back(step.visit.section);
  }
  std::set<Word> listed = {0};
  std::erase_if(sections, [&](Word section) { return !listed.insert(section).second; });

  for (const std::optional<std::set<Slot>>& cells : abstractionsToTry(solution, gates)) {
    const std::unique_ptr<Exploration> exploration = explore(cells, std::nullopt, seen, budget);
    if (!exploration) continue;
    std::vector<Word> items = items_;
    items.resize(std::min(items.size(), kStatesForItems / exploration->space().states()));
    runJobs(budget, items.size(), [&](const Job& job) {
      const std::unique_ptr<Exploration> without =
          explore(cells, items[job.index], seen, job.budget);
      if (!without || !without->goalsFound(goal_).empty()) items[job.index] = 0;
    });
    std::erase(items, 0);
    return Needs{neededSections(*exploration, std::move(sections)), std::move(items)};
  }
  return std::nullopt;
}

/// The one that knows most comes first.
std::vector<std::optional<std::set<Slot>>> NeedsFinder::abstractionsToTry(
    const Solution& solution, const std::set<Slot>& gates) const {
  const Reduction& reduction = whole_.reduction();
  const std::vector<Slot> lasting = lastingCellsOf(reduction);
  std::set<Slot> allButScores(lasting.begin(), lasting.end());
  for (const Slot cell : reduction.cellsOfDiceLoops) allButScores.erase(cell);
  for (const format::Variable* variable : *book_.data().variables()) {
    if (variable->role() == format::Role::Initial) allButScores.erase(variable->slot());
  }
  std::set<Slot> likely = gates;
  for (const Word item : items_) likely.insert(slotOf(item));

  std::vector<std::optional<std::set<Slot>>> abstractions;
  if (solution.states <= kMaxStatesForNeeds) abstractions.emplace_back();
  abstractions.insert(abstractions.end(), {allButScores, likely, std::set<Slot>()});
  return abstractions;
}

std::unique_ptr<Exploration> NeedsFinder::explore(const std::optional<std::set<Slot>>& cells,
                                                  std::optional<Word> missingItem,
                                                  const SeenValues& seen,
                                                  const SearchBudget& budget) const {
  if (budget.isSpent()) return nullptr;
  Reduction reduction = whole_.reduction();
  if (cells) {
    std::set<Slot> kept = *cells;
    if (missingItem) kept.insert(slotOf(*missingItem));
    std::set<KernelId> loops;
    for (const Region& region : reduction.regions) {
      if (region.isDiceLoop) loops.insert(region.kernel);
    }
    const Precision precision = abstractionOf(book_, reduction, kept, {}, seen).precision;
    reduction = relax(std::move(reduction), precision, loops);
  }
  if (missingItem) dropItem(reduction, slotOf(*missingItem));
  SearchBudget small = budget;
  small.states = std::max(kMaxStatesForNeeds, 10 * reduction.regions.size());
  std::unique_ptr<Exploration> exploration = whole_.restartedWith(std::move(reduction), small);
  exploration->explorer().run();
  return exploration->explorer().openRegions().empty() ? std::move(exploration) : nullptr;
}

std::vector<Word> NeedsFinder::neededSections(Exploration& exploration,
                                              std::vector<Word> candidates) const {
  StateSpace& space = exploration.space();
  const FlatGraph flat = flattenStart(
      space, kMaxNodesForNeeds, [](ArrivalId /*state*/) { return true; }, BudgetWatch::none());
  std::vector<Word> sections(flat.graph.size());
  std::vector<bool> mayWin(flat.graph.size());
  for (NodeId node = 0; node < flat.graph.size(); ++node) {
    const StateId state = flat.states[node];
    const ControlState::Role role = space.controlOf(state).role;
    sections[node] = space.regionOf(state.group).section;
    mayWin[node] = role == ControlState::Role::Finished
                       ? goal_.isMetAt(sections[node], space.siteOf(state))
                       : role != ControlState::Role::Failed &&
                             flat.graph.kindOf(node) == DecisionGraph::Kind::Leaf;
  }

  NodeMarks seen;
  std::size_t work = 0;
  const auto mayWinWithout = [&](Word section) {
    seen.clear();
    for (std::vector<NodeId> pending = {0}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (mayWin[node] || ++work > kNodesForSections) return true;
      for (const NodeId next : flat.graph.targetsOf(node)) {
        if (sections[next] != section && seen.add(next)) pending.push_back(next);
      }
    }
    return false;
  };
  std::erase_if(candidates, mayWinWithout);
  return candidates;
}

}  // namespace ff::analysis
