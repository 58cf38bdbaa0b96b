#include "compiler/analysis/deep/StagedExploration.h"

#include <algorithm>

#include "compiler/analysis/deep/Coverage.h"

namespace ff::analysis::deep {
namespace {

constexpr std::size_t kWorkPerTransition = 4;
constexpr double kMostOvershoot = 1.3;
constexpr std::size_t kLeastStatesBetweenLooks = 500;
constexpr std::size_t kLooksPerDoubling = 8;

}  // namespace

StagedExploration::StagedExploration(const AnalysisInput& input, const SearchBudget& budget,
                                     Probes& probes)
    : budget_(budget), polled_(&budget) {
  exploration_ = Exploration::begin(input, explorersBudget(), &probes, &failure_);
}

SearchBudget StagedExploration::explorersBudget() {
  SearchBudget budget = budget_;
  budget.shouldContinue = [this](std::size_t states) {
    // The explorer gives its states only at moments that do not depend on the threads.
    isCutShort_ |= states > 0 && exploration_ != nullptr && shareSpent() > kMostOvershoot;
    return polled_->shouldContinue(states) && !isCutShort_;
  };
  return budget;
}

std::uint64_t StagedExploration::work() const {
  const SearchUsage usage = exploration_->space().usage();
  return exploration_->explorer().work() + (kWorkPerTransition * usage.transitions) +
         (usage.bytes - exploration_->reduction().bytes);
}

double StagedExploration::shareSpent() const {
  const auto bytes = static_cast<double>(exploration_->space().bytes());
  return std::max(static_cast<double>(work()) / static_cast<double>(work_),
                  bytes / static_cast<double>(bytes_));
}

StagedExploration::Progress StagedExploration::run(std::uint64_t work, std::size_t bytes,
                                                   const SearchBudget& polled) {
  work_ = std::max<std::uint64_t>(work, 1);
  bytes_ = std::max<std::size_t>(bytes, 1);
  polled_ = &polled;
  const StateSpace& space = exploration_->space();
  while (status_ == Explorer::Status::Paused && shareSpent() < 1) {
    const std::size_t more = std::max(kLeastStatesBetweenLooks, space.states() / kLooksPerDoubling);
    Explorer& explorer = exploration_->explorer();
    status_ = explorer.run(space.states() + more,
                           explorer.work() + 1 + ((work_ - std::min(work_, this->work())) / 2));
  }
  polled_ = &budget_;
  const std::size_t unfinished = std::ranges::count(unfinishedRegionsOf(*exploration_), true);
  return {space.states(), this->work(), unfinished};
}

void StagedExploration::runToEnd() {
  restartIfCutShort();
  run(SIZE_MAX, SIZE_MAX, budget_);
}

void StagedExploration::restartIfCutShort() {
  if (!isCutShort_ || budget_.isInterrupted()) return;
  exploration_ = exploration_->restarted(explorersBudget());
  status_ = Explorer::Status::Paused;
  isCutShort_ = false;
}

bool StagedExploration::hasSeenEveryGame() const {
  return status_ == Explorer::Status::Complete && exploration_->explorer().openRegions().empty();
}

}  // namespace ff::analysis::deep
