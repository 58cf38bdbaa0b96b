#include "compiler/ffc/PlaytestCommand.h"

#include <algorithm>
#include <cctype>

#include "compiler/analysis/playtest/Reports.h"
#include "compiler/driver/Compilation.h"
#include "compiler/report/TextReport.h"
#include "runtime/support/Interrupt.h"
#include "runtime/support/Progress.h"

namespace ff {
namespace {

namespace fs = std::filesystem;
using namespace playtest;

Tally playWatched(const Book& book, const Options& options) {
  const Interrupt interrupt;
  Progress progress;
  return play(book, options, [&](Count runs) {
    progress.show(fmt::format("{} of {} games", withCommas(runs), withCommas(options.runs)),
                  static_cast<double>(runs) / static_cast<double>(options.runs));
    return !Interrupt::isRequested();
  });
}

std::string shellWord(std::string_view word) {
  const auto isPlain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("_-./=,").find(byte) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string quoted = "'";
  for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
  return quoted + "'";
}

std::string shellPath(const fs::path& path) {
  return shellWord(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

/// It compiles the book first, since an older `.ffb` would play another game.
std::string commandFor(const Replay& replay, const PlaytestCommand& playtest,
                       const fs::path& main) {
  std::string command =
      fmt::format("ffc {}{} && ", shellPath(main), playtest.isDraft ? " --draft" : "");
  std::string answers;
  for (const std::string& answer : replay.answers) answers += shellWord(answer) + " ";
  if (!answers.empty()) command += fmt::format("printf '%s\\n' {}| ", answers);
  command += fmt::format("ffvm {} --seed {}", shellPath(fs::path(main).replace_extension(".ffb")),
                         replay.seed);
  if (playtest.opening.from) command += " --from " + shellWord(*playtest.opening.from);
  for (const std::string& setting : playtest.opening.settings)
    command += " --set " + shellWord(setting);
  if (playtest.options.stepLimit != kDefaultStepLimit)
    command += fmt::format(" --max-steps {}", playtest.options.stepLimit);
  return command;
}

std::string pathOf(const Line& line, const Book& book, const Sources& sources) {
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
