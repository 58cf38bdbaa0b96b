#include "compiler/tools/operations/Playtest.h"

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/solve/Solve.h"
#include "compiler/tools/operations/SourcePaths.h"
#include "runtime/system/ShellCommand.h"

namespace ff::operations {
namespace {

std::string commandFor(const playtest::FailingRun& run, const Compilation& book,
                       const PlaytestRequest& request) {
  std::string command = commandToPlay(book.sources().bookPath(), book.isDraft(), run.answers);
  command += fmt::format(" --seed {}", run.seed);
  if (request.opening.from) command += " --from " + shellWord(*request.opening.from);
  for (const std::string& setting : request.opening.settings)
    command += " --set " + shellWord(setting);
  if (request.options.stepLimit != kDefaultStepLimit)
    command += fmt::format(" --max-steps {}", request.options.stepLimit);
  return command;
}

}  // namespace

PlaytestResult runPlaytest(const Compilation& book, const PlaytestRequest& request,
                           const Host& host, const std::function<void()>& beforePlaying) {
  requirePlayable(book);
  PlaytestResult result{book.playable()};
  auto& [bytecode, findings] = result;
  playtest::Options options = request.options;
  options.opening = request.opening.resolve(bytecode);
  const playtest::ChoiceList choices(book.book(), book.program(), book.sources());
  const auto playWith = [&](playtest::Reader* reader) {
    options.reader = reader;
    const playtest::Tally tally = playGames(result.bytecode, options, host);
    result.findings = findingsOf(tally, result.bytecode, options);
    result.findings.choices = choices.coverageIn(tally);
  };
  if (request.policy == analysis::Policy::Best) {
    const analysis::AnalysisInput input{bytecode, options.opening,
                                        analysis::StoryGraph(book.book()).storedSections()};
    beforePlaying();
    withBestReader(input, analysis::Goal(bytecode), budgetOf(request.limits, host), playWith);
    findings.lacksStrategy = !findings.isBestPlay;
  } else {
    beforePlaying();
    playWith(nullptr);
  }
  findings.lacksLogic = book.lacksLogic();
  for (playtest::Findings::Error& error : findings.errors) {
    error.file = pathOf(error.example.line.file, bytecode, book.sources());
    error.command = commandFor(error.example, book, request);
  }
  return result;
}

playtest::Tally playGames(const Book& bytecode, const playtest::Options& options,
                          const Host& host) {
  const auto onProgress = [&](playtest::Count runs) {
    const double part = static_cast<double>(runs) / static_cast<double>(options.runs);
    host.onProgress({ProgressReport::Stage::Playing, part, runs, options.runs});
    return !host.isCancelled();
  };
  return play(bytecode, options, onProgress, host.startThread);
}

}  // namespace ff::operations
