#include "compiler/analysis/slice/Jobs.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <vector>

namespace ff::analysis {
namespace {

constexpr std::size_t kMostWorkers = 256;
constexpr std::chrono::milliseconds kPollInterval(20);

class JobQueue {
 public:
  JobQueue(const SearchBudget& budget, std::size_t jobs,
           const std::function<void(const Job&)>& work)
      : budget_(budget), jobs_(jobs), work_(work) {}

  void run(std::size_t workers) {
    std::vector<std::future<void>> others;
    others.reserve(workers);
    try {
      for (std::size_t worker = 1; worker < workers; ++worker)
        others.push_back(budget_.threads.start([this, worker] { drain(worker); }));
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    drain(0);
    for (const std::future<void>& other : others) {
      while (other.wait_for(kPollInterval) == std::future_status::timeout) askHost(0);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void drain(std::size_t worker) {
    const auto shouldContinue = [this, worker](std::size_t states) {
      if (worker == 0) askHost(states);
      return !isInterrupted_ && !hasFailed_;
    };
    const SearchBudget own{budget_.states, budget_.bytes, shouldContinue, budget_.deadline};
    try {
      for (std::size_t index = next_++; index < jobs_ && !hasFailed_; index = next_++)
        work_({index, worker, own});
    } catch (...) {
      if (!hasFailed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  void askHost(std::size_t states) {
    if (!budget_.shouldContinue(states)) isInterrupted_ = true;
  }

  const SearchBudget& budget_;
  std::size_t jobs_;
  const std::function<void(const Job&)>& work_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> isInterrupted_ = false;
  std::atomic<bool> hasFailed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

std::size_t workersFor(const SearchBudget& budget, std::size_t jobs) {
  const std::size_t threads = budget.threads.start ? budget.threads.count : 1;
  return std::clamp<std::size_t>(std::min(threads, jobs), 1, kMostWorkers);
}

void runJobs(const SearchBudget& budget, std::size_t jobs,
             const std::function<void(const Job&)>& work) {
  if (const std::size_t workers = workersFor(budget, jobs); workers > 1)
    return JobQueue(budget, jobs, work).run(workers);
  for (std::size_t index = 0; index < jobs; ++index) work({index, 0, budget});
}

}  // namespace ff::analysis
