#include "compiler/tools/ffc/SolveCommand.h"

#include <fmt/format.h>

#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/operations/Solve.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/report/solution/SolutionReport.h"
#include "compiler/tools/system/SystemHost.h"

namespace ff {
namespace {

void warnOfSeveralEndings(const Book& book, const std::vector<Word>& endings) {
  if (endings.size() < 2) return;
  const Painter paint(stderr);
  const std::string advice = fmt::format(
      "the book has no `win`, so each of its endings counts: {}; pick some with `--goal`",
      fmt::join(namesOf(book, endings), ", "));
  print(stderr,
        fmt::format("{}: {}\n", paint(Style::Yellow, "warning"), paint(Style::Plain, advice)));
}

}  // namespace

ExitCode SolveCommand::run() const {
  const Compilation compilation = operations::check({source, isDraft}, systemHost());
  if (compilation.hasErrors()) {
    printDiagnostics(compilation.diagnostics(), compilation.sources());
    return ExitCode::InputHasErrors;
  }
  const analysis::Policy how = operations::policyNamed(policy);
  const operations::SolveRequest request{how, goals, opening, limits.parse()};
  std::optional<operations::PaperBook> paper;
  if (isOnPaper) paper = operations::printBook(compilation, {}, systemHost());
  if (paper && !paper->printing) {
    printDiagnostics(paper->book.diagnostics(), paper->book.sources());
    return ExitCode::InputHasErrors;
  }
  const auto [book, solution, countsAnyEnd] =
      paper ? operations::solveOnPaper(*paper, request, InterruptibleHost())
            : operations::solve(compilation, request, InterruptibleHost());
  warnOfMissingLogic(compilation);
  // The text says so itself.
  if (countsAnyEnd && asJson) warnOfSeveralEndings(book, solution.endings);
  print(stdout, asJson ? solutionAsJson(book, solution, how)
                       : solutionAsText(book, solution, how, Painter(stdout)));
  return ExitCode::Done;
}

}  // namespace ff
