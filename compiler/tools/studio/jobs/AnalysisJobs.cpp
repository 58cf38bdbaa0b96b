#include <sys/resource.h>
#include <unistd.h>

#include <thread>

#include "compiler/analysis/deep/DeepCheck.h"
#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/playtest/Reports.h"
#include "compiler/tools/report/solution/SolutionReport.h"
#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {
namespace {

/// As `ffc solve` has them.
constexpr std::size_t kMaxStates = 100'000'000;
constexpr std::size_t kMaxSearchBytes = 4'096 * kMebibyte;

/// Typing comes first.
void yieldToTheWriter() { setpriority(PRIO_PROCESS, 0, 10); }

/// The browser needs memory too, so a search gets at most a third of the machine's.
analysis::SearchBudget budgetFor(Job& job) {
  const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const auto goesOn = [&job](std::size_t states) {
    job.report(fmt::format("Exploring: {} states", fmt::group_digits(states)));
    return true;
  };
  return {kMaxStates, std::min(kMaxSearchBytes, memory / 3), goesOn};
}

}  // namespace

Json deepCheckBook(Job& job) {
  yieldToTheWriter();
  Compilation compilation = job.validDraft();
  const Book bytecode = compilation.playable();
  compilation.add(analysis::checkDeeply(
      {compilation.sources(), compilation.book(), compilation.program(), bytecode},
      budgetFor(job)));
  return {{"problems", problemsOf(compilation.diagnostics(), compilation.sources())}};
}

Json playtestBook(Job& job) {
  using namespace playtest;
  yieldToTheWriter();
  const Compilation compilation = job.validDraft();
  const Book book = compilation.playable();
  const Options options{.runs = std::max(job.order().at("runs").get<Count>(), Count{1}),
                        .threads = std::max(std::thread::hardware_concurrency(), 1U)};
  const Tally tally = play(book, options, [&](Count runs) {
    job.report(
        fmt::format("{} of {} games", fmt::group_digits(runs), fmt::group_digits(options.runs)),
        static_cast<double>(runs) / static_cast<double>(options.runs));
    return true;
  });

  Findings findings = findingsOf(tally, book, options);
  findings.choices =
      choicesOf(compilation.book(), compilation.program(), compilation.sources(), tally);
  const std::filesystem::path folder = std::filesystem::path(job.text("book")).parent_path();
  for (Findings::Error& error : findings.errors)
    error.file = (folder / error.example.line.file).lexically_normal().string();
  return Json::parse(jsonReport(findings));
}

Json solveBook(Job& job) {
  using namespace analysis;
  yieldToTheWriter();
  const Compilation compilation = job.validDraft();
  const Book book = compilation.playable();
  const AnalysisInput input{book, {}, StoryGraph(compilation.program()).storedSections()};
  const Policy policy = job.text("policy") == "best" ? Policy::Best : Policy::Random;
  const auto reportPart = [&](double part) { job.report("Working out the chances", part); };
  const Goal goal(book);
  const Solution solution = solve(input, goal, {policy, budgetFor(job), reportPart});
  Json result = Json::parse(solutionAsJson(book, solution, policy));
  result["counts_any_end"] = goal.takesEnd();
  return result;
}

}  // namespace ff::studio
