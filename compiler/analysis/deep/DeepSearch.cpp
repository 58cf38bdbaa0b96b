#include "compiler/analysis/deep/DeepSearch.h"

#include <algorithm>
#include <atomic>

#include "compiler/analysis/deep/AimedSearch.h"
#include "compiler/analysis/slice/Jobs.h"

namespace ff::analysis::deep {
namespace {

constexpr std::uint64_t kBriefPlayPerWordOfCode = 200;
constexpr std::uint64_t kMostBriefPlay = 20'000'000;
/// In the units of `StagedExploration`: a few tenths of a second, and with the usual budget two.
constexpr std::size_t kWorkOfBriefSearch = 30'000'000;
constexpr std::size_t kSearchPerStateOfBudget = 12;
/// The search goes on if it seems to need at most this many times its budget of states, and this
/// many times the work of the second stage.
constexpr double kMostBudgetsForeseen = 2;
constexpr double kMostStagesForeseen = 8;

/// While they run together, play has one eighth of the memory, a relaxation two, and the exhaustive
/// search four. It may overshoot into the last.
constexpr std::size_t kEighths = 8;
constexpr std::size_t kEighthsOfRelaxation = 2;
constexpr std::size_t kEighthsOfSearch = 4;

}  // namespace

DeepSearch::DeepSearch(const AnalysisInput& input, const SearchBudget& budget, Probes& probes)
    : input_(input),
      budget_(budget),
      coverage_(input.book, probes.sourceOffsetOf),
      exhaustive_(input, budget, probes) {}

bool DeepSearch::run(Effort effort) {
  if (exhaustive_.failure()) return false;
  playBriefly();
  exhaustive_.run(kWorkOfBriefSearch, budget_.bytes / kEighths, budget_);
  coverage_.addExact(exhaustive_.exploration());
  if (!exhaustive_.hasSeenEveryGame() && !budget_.isInterrupted()) {
    const Stages stages = exploreAndPlayAndProve();
    play_->finish();
    if (effort == Effort::WholeBudget || coverage_.countUndecided() > 0) {
      exhaustive_.runToEnd();
    } else {
      exploreWhileOnCourse(stages);
    }
    coverage_.addExact(exhaustive_.exploration());
  }
  // How far play has got by then depends on the threads.
  if (exhaustive_.hasSeenEveryGame()) play_.reset();
  return true;
}

void DeepSearch::playBriefly() {
  play_ = std::make_unique<GuidedPlay>(input_.book, exhaustive_.exploration().reduction(),
                                       budget_.bytes / kEighths);
  BudgetWatch watch(budget_);
  play_->run({}, std::min(kBriefPlayPerWordOfCode * input_.book.code().size(), kMostBriefPlay),
             watch);
  coverage_.add(*play_);
}

std::uint64_t DeepSearch::workOfSecondStage() const {
  return kSearchPerStateOfBudget * std::min<std::uint64_t>(budget_.states, INT32_MAX);
}

DeepSearch::Stages DeepSearch::exploreAndPlayAndProve() {
  const std::uint64_t work = workOfSecondStage();
  const std::size_t bytes = budget_.bytes / kEighths * kEighthsOfSearch;
  Stages stages;
  std::atomic<bool> isSettled = false;
  exhaustive_.restartIfCutShort();
  const Reduction& reduction = exhaustive_.exploration().reduction();
  runJobs(budget_, 2, [&](const Job& job) {
    if (job.index == 0) {
      stages.earlier = exhaustive_.run(work / 2, bytes / 2, job.budget);
      stages.latest = exhaustive_.run(work, bytes, job.budget);
      isSettled = exhaustive_.hasSeenEveryGame();
    } else if (!isSettled) {
      const auto shouldContinue = [&](std::size_t /*states*/) {
        return !isSettled && !job.budget.isInterrupted();
      };
      playAndProve(
          input_, reduction, *play_, coverage_,
          {budget_.states, budget_.bytes / kEighths * kEighthsOfRelaxation, shouldContinue});
    }
  });
  coverage_.addExact(exhaustive_.exploration());
  return stages;
}

/// Doubles the work for as long as regions are finished at a rate that would take the search
/// through the book.
void DeepSearch::exploreWhileOnCourse(Stages stages) {
  auto& [earlier, latest] = stages;
  while (earlier.unfinishedRegions > latest.unfinishedRegions) {
    const double stagesLeft =
        static_cast<double>(latest.unfinishedRegions) /
        static_cast<double>(earlier.unfinishedRegions - latest.unfinishedRegions);
    const auto foreseen = [&](std::size_t before, std::size_t now, std::size_t unit) {
      return (static_cast<double>(now) + (stagesLeft * static_cast<double>(now - before))) /
             static_cast<double>(unit);
    };
    if (foreseen(earlier.states, latest.states, budget_.states) > kMostBudgetsForeseen ||
        foreseen(earlier.work, latest.work, workOfSecondStage()) > kMostStagesForeseen)
      return;
    if (exhaustive_.isCutShort()) return exhaustive_.runToEnd();
    earlier = std::exchange(latest, exhaustive_.run(2 * latest.work, SIZE_MAX, budget_));
  }
}

}  // namespace ff::analysis::deep
