#include "compiler/tools/operations/Limits.h"

#include <thread>

namespace ff::operations {

analysis::SearchBudget budgetOf(const Limits& limits, const Host& host) {
  const auto shouldContinue = [&host](std::size_t found) {
    if (found > 0) host.onProgress({.stage = ProgressReport::Stage::Exploring, .done = found});
    return !host.isCancelled();
  };
  // WebAssembly can address 4 GiB, and a budget is only an estimate.
  constexpr std::uint64_t kMostBytes = SIZE_MAX / 8 * 5;
  const auto bytes = static_cast<std::size_t>(std::min(limits.bytes, kMostBytes));
  const auto states = static_cast<std::size_t>(std::min<std::uint64_t>(limits.states, SIZE_MAX));
  analysis::SearchBudget budget{states, bytes, shouldContinue};
  budget.threads = {limits.threads > 0 ? limits.threads : std::thread::hardware_concurrency(),
                    host.startThread};
  using Clock = analysis::SearchBudget::Clock;
  if (limits.time)
    budget.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(*limits.time);
  return budget;
}

}  // namespace ff::operations
