#include "compiler/tools/studio/jobs/Job.h"

#include <ranges>

#include "compiler/tools/system/SystemHost.h"

namespace ff::studio {
namespace {

constexpr std::chrono::milliseconds kReportInterval(100);
/// More than anybody reads.
constexpr std::size_t kMaxProblems = 1'000;

Diagnostics errorsAmong(const Diagnostics& diagnostics) {
  Diagnostics errors;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Error) errors.add(diagnostic);
  }
  return errors;
}

Json problemOf(const Diagnostic& diagnostic, const Sources& sources) {
  const Position position = sources.positionAt(diagnostic.range.begin);
  Json problem = {{"severity", nameOf(diagnostic.severity)},
                  {"code", infoOf(diagnostic.code).name},
                  {"message", diagnostic.message},
                  {"details", diagnostic.details},
                  {"path", position.file->path.string()},
                  {"line", position.file->isTranscript ? 0 : position.line},
                  {"section", diagnostic.section.value_or("")}};
  for (const Diagnostic& each : diagnostic.consequences | std::views::take(kMaxProblems))
    problem["consequences"].push_back(problemOf(each, sources));
  return problem;
}

}  // namespace

HasErrors::HasErrors(const Diagnostics& diagnostics, const Sources& sources)
    : runtime_error("There are mistakes to mend first."),
      problems(textOf(problemsOf(errorsAmong(diagnostics), sources))) {}

Compilation Job::draft() const {
  return operations::check({.source = text("book"), .isDraft = true}, {folder_.reader()});
}

Compilation Job::validDraft() const {
  Compilation compilation = draft();
  if (compilation.hasErrors()) throw HasErrors(compilation);
  return compilation;
}

operations::Host Job::host() {
  operations::Host host = systemHost(folder_.reader());
  host.onProgress = std::bind_front(&Job::report, this);
  return host;
}

void Job::report(const operations::ProgressReport& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now - lastReport_ < kReportInterval) return;
  lastReport_ = now;
  std::string words = progress.text();
  words.front() = static_cast<char>(std::toupper(words.front()));
  send_(textOf({{"progress", words}, {"part", progress.part ? Json(*progress.part) : Json()}}));
}

Json problemsOf(const Diagnostics& diagnostics, const Sources& sources) {
  Json problems = Json::array();
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (problems.size() == kMaxProblems) break;
    problems.push_back(problemOf(diagnostic, sources));
  }
  return problems;
}

}  // namespace ff::studio
