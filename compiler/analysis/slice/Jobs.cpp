#include "compiler/analysis/slice/Jobs.h"

#include <algorithm>
#include <system_error>
#include <thread>

namespace ff::analysis {
namespace {

constexpr std::size_t kMostWorkers = 256;
constexpr std::chrono::milliseconds kPollInterval(20);
constexpr std::chrono::microseconds kMostSpinning(200);

}  // namespace

std::size_t workersFor(const SearchBudget& budget, std::size_t jobs) {
  const std::size_t threads = budget.threads.start ? budget.threads.count : 1;
  return std::clamp<std::size_t>(std::min(threads, jobs), 1, kMostWorkers);
}

JobQueue::JobQueue(SearchBudget budget)
    : budget_(std::move(budget)),
      workers_(workersFor(budget_, SIZE_MAX)),
      callersBudget_(budgetOf(0)) {
  threads_.reserve(workers_ - 1);
}

/// Waits for a while without sleeping, since waking a thread takes as long as a small job.
void JobQueue::spinUntil(std::unique_lock<std::mutex>& lock, auto isOver) {
  const auto end = SearchBudget::Clock::now() + kMostSpinning;
  const auto hasTime = [&] { return SearchBudget::Clock::now() < end; };
  while (!isOver() && hasTime()) {
    const std::uint32_t seen = changes_;
    lock.unlock();
    while (changes_ == seen && hasTime()) std::this_thread::yield();
    lock.lock();
  }
}

void JobQueue::close() {
  isInterrupted_ = true;
  {
    const std::scoped_lock lock(mutex_);
    isClosed_ = true;
  }
  ++changes_;
  pushed_.notify_all();
  for (const std::future<void>& thread : threads_) thread.wait();
}

void JobQueue::push(Work work) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({std::move(work)});
  }
  // The caller is about to wait for a lone job, and had better do it.
  if (size() == 1) return;
  ++changes_;
  pushed_.notify_one();
  if (1 + threads_.size() < std::min(workers_, size())) startThread();
}

void JobQueue::pop() {
  if (!threads_.empty()) askHost(0);
  std::unique_lock lock(mutex_);
  const auto isOver = [&] { return failure_ || jobs_.front().hasEnded; };
  while (!isOver()) {
    if (hasWaitingJob()) {
      runNext(0, callersBudget_, lock);
    } else {
      spinUntil(lock, isOver);
      while (!ended_.wait_for(lock, kPollInterval, isOver)) askHost(0);
    }
  }
  if (failure_) {
    lock.unlock();
    close();
    std::rethrow_exception(failure_);
  }
  jobs_.pop_front();
  ++popped_;
  if (jobs_.empty()) begun_ = popped_ = 0;
}

void JobQueue::run(std::size_t jobs, const Work& work) {
  for (std::size_t index = 0; index < jobs; ++index) push(std::cref(work));
  while (size() > 0) pop();
}

SearchBudget JobQueue::budgetOf(std::size_t worker) {
  const auto shouldContinue = [this, worker](std::size_t states) {
    if (worker == 0) askHost(states);
    return !isInterrupted_;
  };
  return {budget_.states, budget_.bytes, shouldContinue, budget_.deadline};
}

void JobQueue::askHost(std::size_t states) {
  if (!budget_.shouldContinue(states)) isInterrupted_ = true;
}

void JobQueue::startThread() try {
  threads_.push_back(
      budget_.threads.start([this, worker = 1 + threads_.size()] { serve(worker); }));
} catch (const std::system_error&) {
  workers_ = 1 + threads_.size();
}

void JobQueue::serve(std::size_t worker) {
  const SearchBudget budget = budgetOf(worker);
  std::unique_lock lock(mutex_);
  const auto isCalled = [&] { return isClosed_ || hasWaitingJob(); };
  while (true) {
    spinUntil(lock, isCalled);
    pushed_.wait(lock, isCalled);
    if (isClosed_) return;
    runNext(worker, budget, lock);
  }
}

void JobQueue::runNext(std::size_t worker, const SearchBudget& budget,
                       std::unique_lock<std::mutex>& lock) {
  const Job job{begun_++, worker, budget};
  Entry& entry = jobs_[job.index - popped_];
  lock.unlock();
  try {
    entry.work(job);
    lock.lock();
    entry.hasEnded = true;
  } catch (...) {
    lock.lock();
    if (!failure_) failure_ = std::current_exception();
    isClosed_ = isInterrupted_ = true;
  }
  ++changes_;
  ended_.notify_one();
}

void runJobs(const SearchBudget& budget, std::size_t jobs, const JobQueue::Work& work) {
  if (workersFor(budget, jobs) > 1) return JobQueue(budget).run(jobs, work);
  // A job that has the threads to itself may use them.
  for (std::size_t index = 0; index < jobs; ++index) work({index, 0, budget});
}

}  // namespace ff::analysis
