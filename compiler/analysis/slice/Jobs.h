#pragma once

#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

/// One of several pieces of work that may run at the same time.
struct Job {
  std::size_t index = 0;
  /// Below `workersFor(...)`. Jobs with the same worker never overlap, so they can share scratch
  /// memory. Which jobs those are depends on timing.
  std::size_t worker = 0;
  /// The caller's budget, safe to poll from the job's thread. Its states and bytes are not divided.
  const SearchBudget& budget;
};

/// How many of so many jobs can run at once. It is at least 1.
std::size_t workersFor(const SearchBudget& budget, std::size_t jobs);

/// Runs the jobs on the budget's threads, of which the caller's is one, and returns when all have
/// ended. They begin in order. If one throws, no more begin, the others' budgets are interrupted,
/// and its exception is thrown again here.
void runJobs(const SearchBudget& budget, std::size_t jobs,
             const std::function<void(const Job&)>& work);

}  // namespace ff::analysis
