#include "compiler/analysis/deep/Prover.h"

#include <algorithm>

namespace ff::analysis::deep {
namespace {

/// All work is counted in transitions.
constexpr std::int64_t kWorkPerState = 10;
constexpr std::int64_t kWorkPerRegion = 50;
constexpr std::int64_t kLeastAllowance = 1'500'000;
/// A refinement that looks into fights waits as if it had spent this much more.
constexpr std::int64_t kHandicapOfFights = 4 * kLeastAllowance;
constexpr std::size_t kLeastStatesBetweenPauses = 1'000;
constexpr std::size_t kLeastCellsAdded = 2;

std::int64_t workOf(const StateSpace& space) {
  return static_cast<std::int64_t>(space.transitions() + (kWorkPerState * space.states()));
}

std::set<KernelId> kernelsOfDiceLoops(const Reduction& reduction) {
  std::set<KernelId> kernels;
  for (const Region& region : reduction.regions) {
    if (region.isDiceLoop) kernels.insert(region.kernel);
  }
  return kernels;
}

std::set<Slot> fixedCellsAmong(const std::map<Slot, SeenValues>& seen) {
  std::set<Slot> cells;
  for (const auto& [slot, values] : seen) {
    if (values.isFixedByPlace) cells.insert(slot);
  }
  return cells;
}

/// Well beyond the values that play has seen. A relaxation can often run up a count for ever, and
/// would have no end of states without a window.
ValueRange windowAround(ValueRange seen) {
  constexpr std::int64_t kMargin = 32;
  const auto widened = [](Word value, std::int64_t margin) {
    const std::int64_t wide = (2 * std::int64_t{value}) + margin;
    return static_cast<Word>(std::clamp<std::int64_t>(wide, kAnyValue + 1, ValueRange().high));
  };
  return {widened(std::min(seen.low, 0), -kMargin), widened(std::max(seen.high, 0), kMargin)};
}

}  // namespace

Prover::Prover(const AnalysisInput& input, const Reduction& reduction, Frontier& frontier,
               Coverage& coverage, const SearchBudget& budget)
    : input_(input),
      reduction_(reduction),
      frontier_(frontier),
      coverage_(coverage),
      budget_(budget) {}

const std::set<Slot>& Prover::trackedFor(const Frontier::Obstacle& obstacle) const {
  const auto refinement = refinements_.find(obstacle.cells);
  return refinement != refinements_.end() ? refinement->second.tracked : obstacle.cells;
}

/// The lowest goes next.
std::int64_t Prover::rankOf(const Refinement& refinement) const {
  const auto isOfFights = [&](Slot cell) { return frontier_.isOfFights(cell); };
  const bool isCostly =
      &refinement != &*ofFixedCells_ &&
      (refinement.followsFights || std::ranges::any_of(refinement.tracked, isOfFights));
  return refinement.spent + (isCostly ? kHandicapOfFights : 0);
}

bool Prover::run(std::int64_t work, const std::map<Slot, SeenValues>& seen) {
  if (!ofFixedCells_) ofFixedCells_ = Refinement{fixedCellsAmong(seen)};
  for (credit_ += work; credit_ > 0 && !budget_.isInterrupted();) {
    std::map<std::set<Slot>, std::set<Word>> sectionsByCells;
    for (const Frontier::Obstacle& obstacle : frontier_.obstacles())
      sectionsByCells[obstacle.cells].insert(obstacle.section);
    if (sectionsByCells.empty()) return false;

    Refinement* next = ofFixedCells_->isExhausted ? nullptr : &*ofFixedCells_;
    std::set<Word> sections;
    for (const auto& [cells, where] : sectionsByCells) {
      Refinement& each = refinements_.try_emplace(cells, Refinement{cells}).first->second;
      if (each.isExhausted || (next != nullptr && rankOf(*next) <= rankOf(each))) continue;
      next = &each;
      sections = where;
    }
    if (next == nullptr) return false;
    if (refine(*next, sections, seen) && next == &*ofFixedCells_) {
      alwaysTracked_ = next->tracked;
      next->isExhausted = true;
    }
  }
  return true;
}

Precision Prover::precisionFor(const Refinement& refinement,
                               const std::map<Slot, SeenValues>& seen) const {
  Precision precision;
  for (const Slot cell : frontier_.lastingCells()) {
    const bool isTracked = refinement.tracked.contains(cell) || alwaysTracked_.contains(cell);
    const auto values = seen.find(cell);
    const ValueRange range = values != seen.end() ? values->second.range : ValueRange{0, 0};
    precision[cell] = isTracked ? windowAround(range) : kNoValues;
  }
  return precision;
}

/// Searches the refinement's relaxation, and plans the next. False if it ran out of its allowance,
/// which is then larger the next time.
bool Prover::refine(Refinement& refinement, const std::set<Word>& sections,
                    const std::map<Slot, SeenValues>& seen) {
  const std::int64_t allowance =
      std::max({kLeastAllowance, 3 * leastCost_.value_or(0), 2 * refinement.spent});
  std::optional<Exploration> relaxation;
  const auto shouldContinue = [&](std::size_t /*states*/) {
    return workOf(relaxation->space()) < allowance && !budget_.isInterrupted();
  };
  TextPool texts(input_.book);
  texts.keepEverything();
  relaxation.emplace(
      input_,
      std::make_shared<Reduction>(
          relax(reduction_, precisionFor(refinement, seen),
                refinement.followsFights ? std::set<KernelId>() : kernelsOfDiceLoops(reduction_))),
      std::move(texts), SearchBudget{budget_.states, budget_.bytes, shouldContinue});
  // Between pauses the explorer may expand whole kernels, without asking whether to go on.
  Explorer::Status status = Explorer::Status::Paused;
  while (status == Explorer::Status::Paused)
    status = relaxation->explorer().run(kLeastStatesBetweenPauses +
                                        (relaxation->space().states() * 5 / 4));
  coverage_.addRelaxed(*relaxation);

  const std::int64_t cost =
      workOf(relaxation->space()) + (kWorkPerRegion * std::ssize(reduction_.regions));
  refinement.spent += cost;
  credit_ -= cost;
  if (status != Explorer::Status::Complete) {
    refinement.isExhausted = status != Explorer::Status::Interrupted;
    return false;
  }
  leastCost_ = std::min(leastCost_.value_or(cost), cost);
  std::vector<Slot> cells = frontier_.cellsToRefine(*relaxation, sections, refinement.tracked);
  std::erase_if(cells, [&](Slot cell) { return alwaysTracked_.contains(cell); });
  const auto isOfFights = [&](Slot cell) { return frontier_.isOfFights(cell); };
  if (!std::ranges::all_of(cells, isOfFights)) std::erase_if(cells, isOfFights);
  if (!refinement.followsFights && std::ranges::all_of(cells, isOfFights)) {
    refinement.followsFights = true;
    return true;
  }
  cells.resize(std::min(cells.size(), std::max(kLeastCellsAdded, refinement.tracked.size() / 2)));
  refinement.tracked.insert(cells.begin(), cells.end());
  refinement.isExhausted = cells.empty();
  return true;
}

}  // namespace ff::analysis::deep
