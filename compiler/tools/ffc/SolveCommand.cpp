#include "compiler/tools/ffc/SolveCommand.h"

#include <fmt/format.h>

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/driver/Compilation.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/report/solution/SolutionReport.h"
#include "runtime/input/OpeningNames.h"
#include "runtime/system/Interrupt.h"

namespace ff {
namespace {

std::vector<Word> sectionsNamed(const Book& book, const std::vector<std::string>& names) {
  const OpeningNames known = sectionNamesOf(book);
  std::vector<Word> sections;
  sections.reserve(names.size());
  for (const std::string& name : names) sections.push_back(static_cast<Word>(known.find(name) + 1));
  return sections;
}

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
  const Compilation compilation(source, {isDraft});
  if (compilation.hasErrors()) {
    printDiagnostics(compilation.diagnostics(), compilation.sources());
    return ExitCode::InputHasErrors;
  }
  const Book book = compilation.playable();
  const analysis::AnalysisInput input{book, opening.resolve(book),
                                      analysis::StoryGraph(compilation.program()).storedSections()};
  const analysis::Goal goal =
      goals.empty() ? analysis::Goal(book) : analysis::Goal(sectionsNamed(book, goals));
  const analysis::Policy how = policy == "best" ? analysis::Policy::Best : analysis::Policy::Random;

  const analysis::Solution solution = [&] {
    const Interrupt interrupt;
    Progress progress;
    const auto showPart = [&](double part) { progress.show("working out the chances", part); };
    return analysis::solve(input, goal, {how, limits.budget(progress), showPart});
  }();
  if (goals.empty() && goal.takesEnd()) warnOfSeveralEndings(book, solution.endings);
  print(stdout, asJson ? solutionAsJson(book, solution, how)
                       : solutionAsText(book, solution, how, Painter(stdout)));
  return ExitCode::Done;
}

}  // namespace ff
