#include "compiler/analysis/slice/Jobs.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace ff::analysis {
namespace {

SearchBudget budgetWithThreads(unsigned count) {
  const auto start = [](std::function<void()> work) {
    return std::async(std::launch::async, std::move(work));
  };
  return {.threads = {count, start}};
}

TEST(Jobs, EachRunsOnce) {
  for (const SearchBudget& budget : {SearchBudget{}, budgetWithThreads(3)}) {
    std::vector<int> runs(100);
    runJobs(budget, runs.size(), [&](const Job& job) {
      EXPECT_LT(job.worker, workersFor(budget, runs.size()));
      ++runs[job.index];
    });
    EXPECT_EQ(runs, std::vector(100, 1));
  }
}

TEST(Jobs, OnlyTheCallersThreadAsksTheHostYetAllAreInterrupted) {
  SearchBudget budget = budgetWithThreads(3);
  std::atomic<int> begun = 0;
  budget.shouldContinue = [&, caller = std::this_thread::get_id()](std::size_t /*states*/) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return begun < 3;
  };
  runJobs(budget, 3, [&](const Job& job) {
    ++begun;
    while (!job.budget.isInterrupted()) std::this_thread::yield();
  });
  EXPECT_EQ(begun, 3);
}

TEST(Jobs, AnExceptionStopsTheOthersAndReachesTheCaller) {
  const auto work = [](const Job& job) {
    if (job.index == 1) throw std::runtime_error("failed");
    while (!job.budget.isInterrupted()) std::this_thread::yield();
    throw BudgetSpent{};
  };
  EXPECT_THROW(runJobs(budgetWithThreads(2), 2, work), std::runtime_error);
}

TEST(Jobs, TheCallerDoesThemAllIfNoThreadCanStart) {
  SearchBudget budget = budgetWithThreads(2);
  budget.threads.start = [](const std::function<void()>& /*work*/) -> std::future<void> {
    throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
  };
  int runs = 0;
  runJobs(budget, 5, [&](const Job& /*job*/) { ++runs; });
  EXPECT_EQ(runs, 5);
}

TEST(JobQueue, GivesJobsBackInOrderWhileMoreArePushed) {
  for (const SearchBudget& budget : {SearchBudget{}, budgetWithThreads(3)}) {
    std::vector<std::size_t> squares(500);
    JobQueue queue(budget);
    for (std::size_t pushed = 0, popped = 0; popped < squares.size(); ++popped) {
      for (; pushed < squares.size() && queue.size() <= popped % 5; ++pushed)
        queue.push([&, pushed](const Job& /*job*/) { squares[pushed] = pushed * pushed; });
      queue.pop();
      EXPECT_EQ(squares[popped], popped * popped);
    }
    EXPECT_EQ(queue.size(), 0);
  }
}

TEST(JobQueue, KeepsItsThreadsFromOneRunToTheNext) {
  SearchBudget budget = budgetWithThreads(2);
  int started = 0;
  budget.threads.start = [&, start = budget.threads.start](std::function<void()> work) {
    ++started;
    return start(std::move(work));
  };
  JobQueue queue(budget);
  for (int run = 0; run < 3; ++run) {
    std::array<std::atomic<bool>, 2> haveBegun{};
    queue.run(2, [&](const Job& job) {
      haveBegun.at(job.index) = true;
      while (!haveBegun.at(1 - job.index)) std::this_thread::yield();
    });
  }
  EXPECT_EQ(started, 1);
}

TEST(JobQueue, InterruptsTheJobsThatAreLeft) {
  std::atomic<int> running = 0;
  {
    JobQueue queue(budgetWithThreads(2));
    for (int count = 0; count < 3; ++count) {
      queue.push([&](const Job& job) {
        ++running;
        while (!job.budget.isInterrupted()) std::this_thread::yield();
        --running;
      });
    }
    while (running == 0) std::this_thread::yield();
  }
  EXPECT_EQ(running, 0);
}

}  // namespace
}  // namespace ff::analysis
