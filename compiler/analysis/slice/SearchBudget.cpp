#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

SearchBudget SearchBudget::withShareOfTime(double share) const {
  SearchBudget part = *this;
  if (const Clock::time_point now = Clock::now(); deadline)
    part.deadline = now + std::chrono::duration_cast<Clock::duration>(share * (*deadline - now));
  return part;
}

SearchBudget SearchBudget::withGrace(std::chrono::milliseconds grace) const {
  const auto end = std::make_shared<std::optional<Clock::time_point>>();
  const auto isInGrace = [this, grace, end](std::size_t /*states*/) {
    if (!*end && isSpent()) *end = Clock::now() + grace;
    return !*end || Clock::now() < **end;
  };
  return {states, bytes, isInGrace, std::nullopt, threads};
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
