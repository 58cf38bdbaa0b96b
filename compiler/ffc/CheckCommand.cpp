#include "compiler/ffc/CheckCommand.h"

#include <algorithm>

#include "compiler/driver/Compilation.h"
#include "compiler/report/Formats.h"
#include "compiler/report/TextReport.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

std::unique_ptr<Report> makeReport(std::string_view format) {
  if (format == "json") return makeJsonReport(stdout);
  if (format == "sarif") return makeSarifReport(stdout);
  if (format == "github") return makeGithubReport(stdout);
  return std::make_unique<TextReport>(stdout);
}

ExitCode checkOne(const CheckCommand& command, const std::string& source, Report& report) {
  std::optional<Compilation> compilation;
  try {
    compilation.emplace(source, CompileOptions{command.isDraft});
  } catch (const FileError& error) {
    print(stderr, fmt::format("ffc: {}\n", unicode::printable(error.what())));
    report.addUnreadable(error.what());
    return ExitCode::CannotRun;
  }
  report.addAll(compilation->diagnostics(), compilation->sources());
  const bool fails =
      command.isStrict ? !compilation->diagnostics().all().empty() : compilation->hasErrors();
  return fails ? ExitCode::InputHasErrors : ExitCode::Done;
}

}  // namespace

ExitCode CheckCommand::run() const {
  const std::unique_ptr<Report> report = makeReport(format);
  ExitCode worst = ExitCode::Done;
  for (const std::string& source : sources)
    worst = std::max(worst, checkOne(*this, source, *report));
  report->finish();
  return worst;
}

}  // namespace ff
