#include "compiler/analysis/solve/MarkovChain.h"

#include <ranges>
#include <set>

namespace ff::analysis {
namespace {

/// Adding a transition costs about as much as this many steps of a sweep.
constexpr std::int64_t kEffortPerTransition = 100;
constexpr std::size_t kMaxTransitions = 4'000'000;

class StateEliminator {
 public:
  StateEliminator(std::vector<ChainState> states, std::int64_t& effort, BudgetWatch& watch)
      : states_(std::move(states)), sources_(states_.size()), effort_(effort), watch_(watch) {}

  std::optional<std::vector<double>> run() {
    std::set<std::pair<std::size_t, std::uint32_t>> byCost;
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      for (const auto& [target, weight] : states_[id].transitions) sources_[target].insert(id);
      transitions_ += states_[id].transitions.size();
      watch_.spend(kEffortPerTransition);
      byCost.emplace(0, id);
    }
    // The state whose removal adds the fewest transitions goes first.
    while (!byCost.empty()) {
      const auto [listedCost, id] = byCost.extract(byCost.begin()).value();
      watch_.spend(kEffortPerTransition * (listedCost + 1));
      if (const std::size_t cost = sources_[id].size() * states_[id].transitions.size();
          cost > listedCost) {
        byCost.emplace(cost, id);
        continue;
      }
      effort_ -= kEffortPerTransition * static_cast<std::int64_t>(listedCost + 1);
      if (effort_ < 0 || transitions_ + listedCost > kMaxTransitions || !remove(id))
        return std::nullopt;
    }

    std::vector<double> chances(states_.size());
    for (const std::uint32_t id : std::views::reverse(removed_)) {
      long double chance = states_[id].winWeight;
      for (const auto& [target, weight] : states_[id].transitions)
        chance += weight * chances[target];
      chances[id] = static_cast<double>(chance);
    }
    return chances;
  }

 private:
  /// A self-loop changes nothing, so it is left out and the other weights are scaled to add up to
  /// 1.
  static void normalize(ChainState& state) {
    long double total = state.exitWeight;
    for (const auto& [target, weight] : state.transitions) total += weight;
    if (total == 0) total = state.exitWeight = 1;
    for (auto& [target, weight] : state.transitions) weight /= total;
    state.exitWeight /= total;
    state.winWeight /= total;
  }

  /// False if a weight has become too small even for a long double.
  bool remove(std::uint32_t id) {
    ChainState& state = states_[id];
    normalize(state);
    for (const auto& [target, weight] : state.transitions) sources_[target].erase(id);
    for (const std::uint32_t sourceId : sources_[id]) {
      ChainState& source = states_[sourceId];
      const long double share = source.transitions.extract(id).mapped();
      if (state.exitWeight > 0 && share * state.exitWeight == 0) return false;
      source.exitWeight += share * state.exitWeight;
      source.winWeight += share * state.winWeight;
      for (const auto& [target, weight] : state.transitions) {
        if (target == sourceId) continue;
        if (share * weight == 0) return false;
        source.transitions[target] += share * weight;
        if (sources_[target].insert(sourceId).second) ++transitions_;
      }
    }
    transitions_ -= sources_[id].size();
    sources_[id].clear();
    removed_.push_back(id);
    return true;
  }

  std::vector<ChainState> states_;
  std::vector<std::set<std::uint32_t>> sources_;
  std::vector<std::uint32_t> removed_;
  std::size_t transitions_ = 0;
  std::int64_t& effort_;
  BudgetWatch& watch_;
};

}  // namespace

std::optional<std::vector<double>> solveChain(std::vector<ChainState> states, std::int64_t& effort,
                                              BudgetWatch& watch) {
  return StateEliminator(std::move(states), effort, watch).run();
}

}  // namespace ff::analysis
