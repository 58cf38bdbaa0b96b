#include "compiler/analysis/solve/Chain.h"

#include <ranges>
#include <set>

namespace ff::analysis {
namespace {

/// A move that is added costs about as much as so many steps of a sweep.
constexpr std::int64_t kEffortPerMove = 100;
constexpr std::size_t kMaxMoves = 4'000'000;

class Eliminator {
 public:
  Eliminator(std::vector<ChainState> states, std::int64_t& effort)
      : states_(std::move(states)), sources_(states_.size()), effort_(effort) {}

  std::optional<std::vector<double>> run() {
    std::set<std::pair<std::size_t, std::uint32_t>> byCost;
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      for (const auto& [target, weight] : states_[id].moves) sources_[target].insert(id);
      moves_ += states_[id].moves.size();
      byCost.emplace(0, id);
    }
    // The state that adds the fewest moves goes first.
    while (!byCost.empty()) {
      const auto [listedCost, id] = byCost.extract(byCost.begin()).value();
      if (const std::size_t cost = sources_[id].size() * states_[id].moves.size();
          cost > listedCost) {
        byCost.emplace(cost, id);
        continue;
      }
      effort_ -= kEffortPerMove * static_cast<std::int64_t>(listedCost + 1);
      if (effort_ < 0 || moves_ + listedCost > kMaxMoves || !remove(id)) return std::nullopt;
    }

    std::vector<double> chances(states_.size());
    for (const std::uint32_t id : std::views::reverse(removed_)) {
      long double chance = states_[id].wins;
      for (const auto& [target, weight] : states_[id].moves) chance += weight * chances[target];
      chances[id] = static_cast<double>(chance);
    }
    return chances;
  }

 private:
  /// Going round and coming back changes nothing, so such moves are simply left out.
  static void normalize(ChainState& state) {
    long double total = state.leaves;
    for (const auto& [target, weight] : state.moves) total += weight;
    if (total == 0) total = state.leaves = 1;
    for (auto& [target, weight] : state.moves) weight /= total;
    state.leaves /= total;
    state.wins /= total;
  }

  /// False if a weight has become too small even for a long double.
  bool remove(std::uint32_t id) {
    ChainState& state = states_[id];
    normalize(state);
    for (const auto& [target, weight] : state.moves) sources_[target].erase(id);
    for (const std::uint32_t sourceId : sources_[id]) {
      ChainState& source = states_[sourceId];
      const long double share = source.moves.extract(id).mapped();
      if (state.leaves > 0 && share * state.leaves == 0) return false;
      source.leaves += share * state.leaves;
      source.wins += share * state.wins;
      for (const auto& [target, weight] : state.moves) {
        if (target == sourceId) continue;
        if (share * weight == 0) return false;
        source.moves[target] += share * weight;
        if (sources_[target].insert(sourceId).second) ++moves_;
      }
    }
    moves_ -= sources_[id].size();
    sources_[id].clear();
    removed_.push_back(id);
    return true;
  }

  std::vector<ChainState> states_;
  std::vector<std::set<std::uint32_t>> sources_;
  std::vector<std::uint32_t> removed_;
  std::size_t moves_ = 0;
  std::int64_t& effort_;
};

}  // namespace

std::optional<std::vector<double>> solveChain(std::vector<ChainState> states,
                                              std::int64_t& effort) {
  return Eliminator(std::move(states), effort).run();
}

}  // namespace ff::analysis
