#include "compiler/tools/operations/Limits.h"

#include <thread>

namespace ff::operations {

analysis::SearchBudget budgetOf(const Limits& limits, const Host& host) {
  const auto shouldContinue = [&host](std::size_t states) {
    if (states > 0) host.onProgress({.stage = ProgressReport::Stage::Exploring, .done = states});
    return !host.isCancelled();
  };
  const auto bytes = static_cast<std::size_t>(std::min<std::uint64_t>(limits.bytes, SIZE_MAX));
  analysis::SearchBudget budget{limits.states, bytes, shouldContinue};
  budget.threads = {limits.threads > 0 ? limits.threads : std::thread::hardware_concurrency(),
                    host.startThread};
  using Clock = analysis::SearchBudget::Clock;
  if (limits.time)
    budget.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(*limits.time);
  return budget;
}

}  // namespace ff::operations
