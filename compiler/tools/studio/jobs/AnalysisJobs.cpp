#include <sys/resource.h>
#include <unistd.h>

#include <thread>

#include "compiler/analysis/playtest/Reports.h"
#include "compiler/tools/operations/Playtest.h"
#include "compiler/tools/operations/Solve.h"
#include "compiler/tools/report/solution/SolutionReport.h"
#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {
namespace {

/// Typing comes first.
void lowerPriority() { setpriority(PRIO_PROCESS, 0, 10); }

/// The browser needs memory too, so a search gets at most a third of the machine's.
operations::Limits searchLimits(operations::Limits limits) {
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  limits.bytes = std::min(limits.bytes, memory / 3);
  return limits;
}

}  // namespace

Json deepCheckBook(Job& job) {
  lowerPriority();
  Compilation book = job.validDraft();
  operations::checkDeeply(book, searchLimits(operations::kDeepCheckLimits), job.host());
  return {{"problems", problemsOf(book.diagnostics(), book.sources())}};
}

Json playtestBook(Job& job) {
  lowerPriority();
  const Compilation book = job.validDraft();
  const auto runs = job.order().at("runs").get<playtest::Count>();
  const playtest::Options options{.runs = std::max<playtest::Count>(runs, 1),
                                  .threads = std::thread::hardware_concurrency()};
  return Json::parse(jsonReport(operations::runPlaytest(book, {options}, job.host()).findings));
}

Json solveBook(Job& job) {
  lowerPriority();
  const Compilation book = job.validDraft();
  const analysis::Policy policy = operations::policyNamed(job.text("policy"));
  const auto [bytecode, solution, countsAnyEnd] = operations::solve(
      book, {.policy = policy, .limits = searchLimits(operations::kSolveLimits)}, job.host());
  Json result = Json::parse(solutionAsJson(bytecode, solution, policy));
  result["counts_any_end"] = countsAnyEnd;
  return result;
}

}  // namespace ff::studio
