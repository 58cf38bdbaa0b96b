#include "compiler/analysis/solve/MarkovChain.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <ranges>

#include "compiler/analysis/solve/ChainIteration.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kEffortPerState = 50;
constexpr std::size_t kEffortPerTransition = 3;
/// Elimination may add this many transitions, and this many more for each that there was.
constexpr std::size_t kFreeFill = 1'000'000;
constexpr std::size_t kFillPerTransition = 4;
/// Iteration is tried once each removal would add more transitions than this, unless few are left.
constexpr std::size_t kCheapRemoval = 32;
constexpr std::size_t kFewStates = 200;
constexpr std::uint32_t kNotInPivot = ~0U;

/// A smaller weight counts as leaving the chain with nothing, so that no product underflows.
const long double kLeastWeight = std::sqrt(std::numeric_limits<long double>::min());

long double flushed(long double value) { return std::abs(value) < kLeastWeight ? 0 : value; }

/// A self-loop changes nothing, so it is left out and the other weights are scaled to add up to 1.
void normalize(ChainState& state) {
  state.exitWeight = std::max(state.exitWeight, kLeastWeight);
  long double total = state.exitWeight;
  for (const auto& [target, weight] : state.transitions) total += weight;
  for (auto& [target, weight] : state.transitions) weight = flushed(weight / total);
  state.exitWeight /= total;
  state.reward = flushed(state.reward / total);
  state.steps /= total;
}

class StateEliminator {
 public:
  StateEliminator(std::vector<ChainState> states, Effort& effort)
      : states_(std::move(states)),
        sources_(states_.size()),
        sourcesLeft_(states_.size()),
        isRemoved_(states_.size()),
        positionInPivot_(states_.size(), kNotInPivot),
        effort_(effort) {
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      effort_.spend(kEffortPerTransition * states_[id].transitions.size());
      for (const auto& [target, weight] : states_[id].transitions) addSource(target, id);
    }
    maxTransitions_ = kFreeFill + ((1 + kFillPerTransition) * transitions_);
    // A state with one transition adds none, and there are too many of them to be worth queuing.
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      if (states_[id].transitions.size() <= 1 && sourcesLeft_[id] <= kCheapRemoval) remove(id);
    }
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      if (!isRemoved_[id]) byCost_.emplace(costOf(id), id);
    }
  }

  /// The state whose removal adds the fewest transitions goes first. Returns whether any are left.
  bool removeUpTo(std::size_t maxCost) {
    while (!byCost_.empty()) {
      const auto [listedCost, id] = byCost_.top();
      if (listedCost > maxCost && byCost_.size() > kFewStates) return true;
      byCost_.pop();
      if (costOf(id) > listedCost) {
        byCost_.emplace(costOf(id), id);
      } else {
        remove(id);
      }
    }
    return false;
  }

  /// Solves the states that are left by iteration. False if that fails.
  bool iterate(const std::vector<long double>& guess, ChainSolution& solution) {
    std::vector<std::uint32_t> left;
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      if (isRemoved_[id]) continue;
      left.push_back(id);
      normalize(states_[id]);
      solution.values[id] = guess[id];
    }
    return solveByIteration(states_, left, solution, effort_);
  }

  /// Adds the removed states to a solution of the others.
  void substituteBack(ChainSolution& solution) const {
    std::vector<long double>& values = solution.values;
    std::vector<long double> steps(states_.size(), solution.mostSteps);
    for (const std::uint32_t id : std::views::reverse(removed_)) {
      effort_.spend(kEffortPerTransition * states_[id].transitions.size());
      long double value = states_[id].reward;
      long double stepsFromHere = states_[id].steps;
      for (const auto& [target, weight] : states_[id].transitions) {
        value += weight * values[target];
        stepsFromHere += weight * steps[target];
      }
      values[id] = flushed(value);
      steps[id] = stepsFromHere;
      solution.mostSteps = std::max(solution.mostSteps, stepsFromHere);
    }
    solution.residual += kLeastWeight * maxTransitions_;
  }

 private:
  std::size_t costOf(std::uint32_t id) const {
    return sourcesLeft_[id] * states_[id].transitions.size();
  }

  void addSource(std::uint32_t target, std::uint32_t source) {
    sources_[target].push_back(source);
    ++sourcesLeft_[target];
    ++transitions_;
  }

  void remove(std::uint32_t id) {
    if (transitions_ + costOf(id) > maxTransitions_) throw EffortSpent{};
    effort_.spend(kEffortPerState);
    ChainState& pivot = states_[id];
    normalize(pivot);
    for (std::uint32_t position = 0; const auto& [target, weight] : pivot.transitions) {
      positionInPivot_[target] = position++;
      --sourcesLeft_[target];
    }
    for (const std::uint32_t source : sources_[id]) {
      if (!isRemoved_[source]) bypass(source, id);
    }
    for (const auto& [target, weight] : pivot.transitions) positionInPivot_[target] = kNotInPivot;
    transitions_ -= sourcesLeft_[id];
    sources_[id].clear();
    if (!indexes_.empty()) indexes_.erase(id);
    isRemoved_[id] = true;
    removed_.push_back(id);
  }

  /// Replaces the source's transition to the pivot by the pivot's own.
  void bypass(std::uint32_t sourceId, std::uint32_t pivotId) {
    constexpr std::size_t kCostOfLookup = 16;
    ChainState& source = states_[sourceId];
    const ChainState& pivot = states_[pivotId];
    auto& row = source.transitions;
    // A hub's long row is searched through an index, or each of its many targets would scan it.
    const bool isIndexed = row.size() > kCostOfLookup * (kCostOfLookup + pivot.transitions.size());
    if (!isIndexed && !indexes_.empty()) indexes_.erase(sourceId);
    RowIndex* index = isIndexed ? &indexOf(sourceId) : nullptr;
    effort_.spend(kEffortPerTransition * (pivot.transitions.size() + (isIndexed ? 0 : row.size())));

    auto* const toPivot = isIndexed ? &row[index->at(pivotId)]
                                    : std::ranges::find(row, pivotId, &ChainState::Step::target);
    const long double share = flushed(toPivot->weight);
    *toPivot = row.back();
    if (isIndexed) (*index)[toPivot->target] = toPivot - row.begin();
    row.pop_back();
    source.exitWeight += share * pivot.exitWeight;
    source.reward += share * pivot.reward;
    source.steps += share * pivot.steps;

    isInRow_.assign(pivot.transitions.size(), 0);
    const auto addTo = [&, added = pivot.transitions.data()](ChainState::Step& step) {
      const std::uint32_t position = positionInPivot_[step.target];
      if (position == kNotInPivot) return;
      step.weight += share * added[position].weight;
      isInRow_[position] = 1;
    };
    if (!isIndexed) std::ranges::for_each(row, addTo);
    for (std::size_t position = 0; const auto& [target, weight] : pivot.transitions) {
      if (isInRow_[position++] != 0 || target == sourceId) continue;
      if (isIndexed && !index->try_emplace(target, row.size()).second) {
        addTo(row[index->at(target)]);
        continue;
      }
      row.push_back({target, share * weight});
      addSource(target, sourceId);
    }
  }

  /// The position of each target in a row.
  using RowIndex = absl::flat_hash_map<std::uint32_t, std::uint32_t>;

  RowIndex& indexOf(std::uint32_t id) {
    RowIndex& index = indexes_[id];
    if (!index.empty()) return index;
    for (const auto& [target, weight] : states_[id].transitions)
      index.emplace(target, index.size());
    return index;
  }

  using CostAndState = std::pair<std::size_t, std::uint32_t>;

  std::vector<ChainState> states_;
  /// These include the states that have been removed, and `sourcesLeft_` does not.
  std::vector<absl::InlinedVector<std::uint32_t, 4>> sources_;
  std::vector<std::uint32_t> sourcesLeft_;
  absl::flat_hash_map<std::uint32_t, RowIndex> indexes_;
  std::priority_queue<CostAndState, std::vector<CostAndState>, std::greater<>> byCost_;
  std::vector<bool> isRemoved_;
  std::vector<std::uint32_t> removed_;
  std::size_t transitions_ = 0;
  std::size_t maxTransitions_ = 0;

  // For the *pivot*, the state that is being removed.
  std::vector<std::uint32_t> positionInPivot_;
  std::vector<std::uint32_t> isInRow_;

  Effort& effort_;
};

}  // namespace

ChainSolution ChainSolver::solve(std::vector<ChainState> states,
                                 const std::vector<long double>& guess) {
  ChainSolution solution{std::vector<long double>(states.size())};
  StateEliminator eliminator(std::move(states), effort_);
  if (!hasIterationFailed_ && eliminator.removeUpTo(kCheapRemoval))
    hasIterationFailed_ = !eliminator.iterate(guess, solution);
  if (hasIterationFailed_) eliminator.removeUpTo(SIZE_MAX);
  eliminator.substituteBack(solution);
  return solution;
}

}  // namespace ff::analysis
