#include "compiler/tools/ffc/PlaytestCommand.h"

#include "compiler/analysis/playtest/Reports.h"
#include "compiler/driver/Compilation.h"
#include "compiler/tools/ffc/WatchedPlaytest.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/system/ShellCommand.h"

namespace ff {
namespace {

namespace fs = std::filesystem;
using namespace playtest;

std::string commandFor(const FailingRun& replay, const PlaytestCommand& playtest,
                       const fs::path& main) {
  std::string command = commandToPlay(main, playtest.isDraft, replay.answers);
  command += fmt::format(" --seed {}", replay.seed);
  if (playtest.opening.from) command += " --from " + shellWord(*playtest.opening.from);
  for (const std::string& setting : playtest.opening.settings)
    command += " --set " + shellWord(setting);
  if (playtest.options.stepLimit != kDefaultStepLimit)
    command += fmt::format(" --max-steps {}", playtest.options.stepLimit);
  return command;
}

std::string pathOf(const FileLine& line, const Book& book, const Sources& sources) {
  for (const SourceFile& file : sources.files()) {
    if (book.data().files()->Get(file.index)->name()->string_view() == line.file)
      return file.path.string();
  }
  return std::string(line.file);
}

}  // namespace

ExitCode PlaytestCommand::run() const {
  const Compilation compilation(source, {isDraft});
  const Sources& sources = compilation.sources();
  printDiagnostics(compilation.diagnostics(), sources);
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;

  const Book book = compilation.playable();
  Options resolved = options;
  resolved.opening = opening.resolve(book);
  const Tally tally = playWatched(book, resolved);

  Findings findings = findingsOf(tally, book, resolved);
  findings.choices = choicesOf(compilation.book(), compilation.program(), sources, tally);
  for (Findings::Error& error : findings.errors) {
    error.file = pathOf(error.example.line, book, sources);
    error.command = commandFor(error.example, *this, sources.files().front().path);
  }
  print(stdout, asJson ? jsonReport(findings) : textReport(findings, Painter(stdout)));
  return findings.errors.empty() ? ExitCode::Done : ExitCode::InputHasErrors;
}

}  // namespace ff
