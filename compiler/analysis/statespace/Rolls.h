#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>

#include "compiler/analysis/dice/DiceOdds.h"
#include "compiler/analysis/statespace/KeyTable.h"
#include "vm/State.h"

namespace ff::analysis {

/// Consecutive rolls are merged into one transition, with no states between them, as long as they
/// have at most this many combinations.
inline constexpr std::size_t kMaxBranches = 2'000;

/// Calls `visit` with each total below the cap and its chance, and with one total for all from the
/// cap up. Returns the chance that is left, of rolls too long to follow.
double forEachTotal(const Distribution& odds, Word cap, auto visit) {
  const std::span outcomes = odds.outcomes();
  const auto capped = std::ranges::lower_bound(outcomes, cap, {}, &ValueChance::value);
  for (const ValueChance& each : std::span(outcomes.begin(), capped))
    visit(each.value, each.chance);

  double remainder = odds.cutOff();
  for (const ValueChance& each : std::span(capped, outcomes.end())) remainder += each.chance;
  if (capped == outcomes.end()) return remainder;
  visit(capped->value, remainder);
  return 0;
}

/// Works out and remembers the odds of a kernel's rolls, and the ways in which each `RollBlock` can
/// end. It reads the operands from a state, which must outlive it.
class Rolls {
 public:
  /// The total of the roll at a site of the kernel.
  using Total = std::pair<SiteId, Word>;

  /// All the combinations of totals with which a block ends at one place with the same values.
  struct Outcome {
    double chance = 0;
    /// The block's site, and then its fields.
    std::string key;
    /// The likeliest of the combinations, and its chance.
    std::vector<Total> totals;
    double chanceOfTotals = 0;
  };
  struct Outcomes {
    /// None if the block can fail, or has too many combinations or a roll that is no plain one.
    std::vector<Outcome> all;
    std::size_t combinations = 0;
  };

  Rolls(const Book& book, State& state) : book_(book), state_(state) {}

  const RollOdds& oddsAt(const KernelSite& site);
  /// The VM does not stop for a roll without dice, so a replay must not wait for it.
  bool hasNoDice(const KernelSite& site) const {
    return site.opcode != Opcode::Pick && std::min(operand(site, 1), operand(site, 2)) <= 0;
  }

  /// It may overwrite the state's values. The result is valid until `trim`.
  const Outcomes& outcomesOf(const RollBlock& block);
  /// Puts an outcome's values in the state, and returns where the kernel goes on.
  Address apply(const RollBlock& block, const Outcome& outcome);

  /// Forgets the outcomes if they have grown too many.
  void trim();
  std::size_t bytes() const { return bytes_; }
  /// How many combinations have been run so far.
  std::size_t combinationsRun() const { return combinationsRun_; }

 private:
  Word operand(const KernelSite& site, std::size_t index) const {
    return state_.slots[site.operands.at(index)];
  }
  bool run(const RollBlock& block, Address address, double chance, std::size_t combinations);
  bool roll(const RollBlock& block, SiteId id, double chance, std::size_t combinations);
  void addOutcome(std::string_view key, double chance, std::size_t combinations);
  std::string_view keyAt(const RollBlock& block, SiteId id);
  const KernelSite& restore(const RollBlock& block, std::string_view key);

  const Book& book_;
  State& state_;
  Narration narration_;
  std::map<std::tuple<Opcode, Word, Word, Word, Word>, RollOdds> odds_;

  absl::flat_hash_map<const RollBlock*, std::uint32_t> blockIds_;
  /// Each key is a block's id and its inputs. The key's id is an index into `outcomes_`.
  KeyTable inputs_;
  std::deque<Outcomes> outcomes_;
  std::size_t bytes_ = 0;
  std::size_t combinationsRun_ = 0;
  KeyWriter writer_;

  // For the block that is being run.
  std::vector<Total> totals_;
  /// The ids are indexes into its outcomes.
  KeyTable ends_;
};

}  // namespace ff::analysis
