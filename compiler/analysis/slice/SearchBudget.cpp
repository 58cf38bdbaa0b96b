#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

SearchBudget SearchBudget::withShareOfTime(double share) const {
  SearchBudget part = *this;
  if (const Clock::time_point now = Clock::now(); deadline)
    part.deadline = now + std::chrono::duration_cast<Clock::duration>(share * (*deadline - now));
  return part;
}

BudgetWatch& BudgetWatch::none() {
  static const SearchBudget kEndless;
  thread_local BudgetWatch watch(kEndless);
  return watch;
}

void BudgetWatch::poll() {
  spentAtPoll_ = spent();
  workToPoll_ = kWorkBetweenPolls;
  if (!endOfGrace_ && (budget_->isInterrupted() || budget_->isLate()))
    endOfGrace_ = SearchBudget::Clock::now() + grace_;
  if (endOfGrace_ && SearchBudget::Clock::now() >= *endOfGrace_) throw BudgetSpent{};
}

}  // namespace ff::analysis
