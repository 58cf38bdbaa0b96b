#include "compiler/tools/ffc/CheckCommand.h"

#include <algorithm>

#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/operations/Print.h"
#include "compiler/tools/report/Formats.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Interrupt.h"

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
    compilation =
        operations::check({source, command.isDraft, command.language, true}, systemHost());
  } catch (const FileError& error) {
    print(stderr, fmt::format("ffc: {}\n", unicode::printable(error.what())));
    report.addUnreadable(error.what());
    return ExitCode::CannotRun;
  }
  if (command.isDeep && !compilation->hasErrors())
    operations::checkDeeply(*compilation, command.limits.parse(), InterruptibleHost(),
                            command.isLimitGiven);
  report.addAll(compilation->diagnostics(), compilation->sources());
  if (command.isOnPaper && !compilation->hasErrors() && !compilation->book().script) {
    const operations::PaperBook paper = operations::printBook(*compilation, {}, systemHost());
    report.addAll(paper.book.diagnostics(), paper.book.sources());
    if (!paper.printing) return ExitCode::InputHasErrors;
  }
  const bool hasWarnings = compilation->diagnostics().count(Severity::Warning) > 0;
  const bool fails = compilation->hasErrors() || (command.isStrict && hasWarnings);
  return fails ? ExitCode::InputHasErrors : ExitCode::Done;
}

}  // namespace

ExitCode CheckCommand::run() const {
  const std::unique_ptr<Report> report = makeReport(format);
  ExitCode worst = ExitCode::Done;
  for (const std::string& source : sources) {
    worst = std::max(worst, checkOne(*this, source, *report));
    if (Interrupt::isRequested()) break;
  }
  report->finish();
  Interrupt::endIfRequested("ffc: the check was interrupted, so it has not passed\n");
  return worst;
}

}  // namespace ff
