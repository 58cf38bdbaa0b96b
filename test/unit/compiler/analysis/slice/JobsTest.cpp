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

}  // namespace
}  // namespace ff::analysis
