#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

/// What different threads write should be so far apart.
inline constexpr std::size_t kCacheLineBytes = 128;

/// One of several pieces of work that may run at the same time.
struct Job {
  /// How many were pushed before it, since its queue was last empty.
  std::size_t index = 0;
  /// Below `workersFor(...)`. Jobs with the same worker never overlap, so they can share scratch
  /// memory. Which jobs those are depends on timing.
  std::size_t worker = 0;
  /// The caller's budget, safe to poll from the job's thread. Its states and bytes are not divided.
  const SearchBudget& budget;
};

/// How many of so many jobs can run at once. It is at least 1.
std::size_t workersFor(const SearchBudget& budget, std::size_t jobs);

/// Jobs that the budget's threads do ahead of the caller, who takes them back in order. So the
/// caller can use one job's result while later ones run, and what it makes of them does not depend
/// on the threads. With no other thread, a job runs when it is popped. The threads stay for as long
/// as the queue does, so even a job of a tenth of a millisecond is worth handing over.
class JobQueue {
 public:
  using Work = std::function<void(const Job&)>;

  /// All that the jobs use must outlive it.
  explicit JobQueue(SearchBudget budget);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  /// Drops the jobs that have not begun, interrupts the others' budgets, and waits for them.
  ~JobQueue() { close(); }

  std::size_t size() const { return jobs_.size(); }
  void push(Work work);
  /// Does jobs until the oldest has ended. If any throws, no more ever begin, and its exception is
  /// thrown again here once none is running.
  void pop();
  /// Pushes so many jobs and pops them all. The queue must be empty.
  void run(std::size_t jobs, const Work& work);
  std::size_t workers() const { return workers_; }

 private:
  struct Entry {
    Work work;
    bool hasEnded = false;
  };

  SearchBudget budgetOf(std::size_t worker);
  void askHost(std::size_t states);
  void startThread();
  void close();
  void spinUntil(std::unique_lock<std::mutex>& lock, auto isOver);
  void serve(std::size_t worker);
  bool hasWaitingJob() const { return begun_ < popped_ + jobs_.size(); }
  void runNext(std::size_t worker, const SearchBudget& budget, std::unique_lock<std::mutex>& lock);

  SearchBudget budget_;
  std::size_t workers_;
  SearchBudget callersBudget_;
  std::vector<std::future<void>> threads_;
  std::atomic<bool> isInterrupted_ = false;
  /// It goes up whenever a waiting thread should look again.
  std::atomic<std::uint32_t> changes_ = 0;

  // The mutex guards all that follows.
  std::mutex mutex_;
  std::condition_variable pushed_;
  std::condition_variable ended_;
  std::deque<Entry> jobs_;
  std::size_t begun_ = 0;
  std::size_t popped_ = 0;
  bool isClosed_ = false;
  std::exception_ptr failure_;
};

/// Runs the jobs on the budget's threads, of which the caller's is one, and returns when all have
/// ended. They begin in order. If one throws, no more begin, the others' budgets are interrupted,
/// and its exception is thrown again here.
void runJobs(const SearchBudget& budget, std::size_t jobs, const JobQueue::Work& work);

}  // namespace ff::analysis
