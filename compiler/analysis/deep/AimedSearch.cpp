#include "compiler/analysis/deep/AimedSearch.h"

#include "compiler/analysis/deep/Prover.h"

namespace ff::analysis::deep {
namespace {

/// Work is counted in a relaxation's transitions. One takes as long as this much of play's work.
constexpr std::int64_t kPlayPerTransition = 100;
/// About a fifth of a second.
constexpr std::int64_t kWorkOfFirstRound = 1'000'000;
constexpr std::int64_t kWorkOfHunt = 4 * kWorkOfFirstRound;
constexpr std::size_t kTurnsPerRound = 4;
/// Play slows down with each set of slots that it has to tell games apart by.
constexpr std::size_t kSlotSetsPerTurn = 6;

/// What each of the two methods may do: one for each state of the budget, and more in a small one.
std::int64_t allowanceFor(const SearchBudget& budget) {
  constexpr std::int64_t kTimesIfSmall = 4;
  constexpr std::int64_t kMostIfSmall = 40 * kWorkOfFirstRound;
  const auto states = static_cast<std::int64_t>(std::min<std::size_t>(budget.states, INT32_MAX));
  return std::max(states, std::min(kTimesIfSmall * states, kMostIfSmall));
}

/// Deals the aims into turns, so that those with the same slots stay together.
std::vector<std::vector<Aim>> turnsOf(const std::vector<Aim>& aims) {
  std::map<std::vector<Slot>, std::set<Word>> sectionsBySlots;
  for (const Aim& aim : aims) sectionsBySlots[aim.slots].insert(aim.section);
  std::vector<std::vector<Aim>> turns((sectionsBySlots.size() + kSlotSetsPerTurn - 1) /
                                      kSlotSetsPerTurn);
  for (std::size_t index = 0; const auto& [slots, sections] : sectionsBySlots) {
    std::vector<Aim>& turn = turns[index++ % turns.size()];
    for (const Word section : sections) turn.push_back({section, slots});
  }
  return turns;
}

class AimedSearch {
 public:
  AimedSearch(const AnalysisInput& input, const Reduction& reduction, GuidedPlay& play,
              Coverage& coverage, const SearchBudget& budget)
      : play_(play),
        coverage_(coverage),
        budget_(budget),
        watch_(budget),
        allowance_(allowanceFor(budget)),
        frontier_(input.book, reduction, coverage, play, watch_),
        prover_(input, reduction, frontier_, coverage, budget) {}

  void run() {
    std::int64_t work = std::min(kWorkOfFirstRound, allowance_);
    play({}, 2 * work);
    for (std::int64_t left = allowance_; left > 0 && coverage_.countUndecided() > 0; work *= 2) {
      const bool canPlayOn = playTowardsObstacles(std::min(work, left));
      const bool canProveMore = prover_.run(std::min(work, left), play_.seenValues());
      if (!canPlayOn && !canProveMore) break;
      left -= work;
    }
    const std::vector<std::vector<Aim>> turns = turnsOf(frontier_.hazards());
    for (const std::vector<Aim>& aims : turns)
      play(aims, std::min(kWorkOfHunt, allowance_) / std::ssize(turns));
  }

 private:
  bool play(std::span<const Aim> aims, std::int64_t work) {
    const bool canPlayOn = play_.run(aims, kPlayPerTransition * work, watch_);
    coverage_.add(play_);
    if (budget_.isInterrupted()) throw BudgetSpent();
    return canPlayOn;
  }

  /// Every other turn tells games apart by the cells that the prover has come to track, since those
  /// may be what keeps play from a real way.
  bool playTowardsObstacles(std::int64_t work) {
    bool canPlayOn = false;
    for (std::size_t turn = 0; turn < kTurnsPerRound; ++turn, ++turnsPlayed_) {
      std::vector<Aim> aims;
      for (const Frontier::Obstacle& obstacle : frontier_.obstacles()) {
        std::set<Slot> cells = turn % 2 == 0 ? obstacle.cells : prover_.trackedFor(obstacle);
        cells.insert(obstacle.otherCells.begin(), obstacle.otherCells.end());
        aims.push_back({obstacle.section, {cells.begin(), cells.end()}});
      }
      const std::vector<std::vector<Aim>> turns = turnsOf(aims);
      if (turns.empty()) return false;
      canPlayOn |=
          play(turns[(turnsPlayed_ / 2) % turns.size()], work / std::int64_t{kTurnsPerRound});
    }
    return canPlayOn;
  }

  GuidedPlay& play_;
  Coverage& coverage_;
  const SearchBudget& budget_;
  BudgetWatch watch_;
  std::int64_t allowance_;
  Frontier frontier_;
  Prover prover_;
  std::size_t turnsPlayed_ = 0;
};

}  // namespace

void playAndProve(const AnalysisInput& input, const Reduction& reduction, GuidedPlay& play,
                  Coverage& coverage, const SearchBudget& budget) try {
  AimedSearch(input, reduction, play, coverage, budget).run();
} catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): what was found is kept.
}

}  // namespace ff::analysis::deep
