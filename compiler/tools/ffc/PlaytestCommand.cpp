#include "compiler/tools/ffc/PlaytestCommand.h"

#include "compiler/analysis/playtest/Reports.h"
#include "compiler/tools/ffc/InterruptibleHost.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/operations/Playtest.h"
#include "compiler/tools/operations/Solve.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"

namespace ff {

ExitCode PlaytestCommand::run() const {
  Compilation compilation = operations::check({source, isDraft}, systemHost());
  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;

  operations::PlaytestRequest request{options, opening, operations::policyNamed(policy),
                                      limits.parse()};
  request.limits.threads = options.threads;
  if (request.policy == analysis::Policy::Best && !hasRuns)
    request.options.runs = operations::kRunsOfBestPlay;
  const auto [book, findings] = operations::runPlaytest(compilation, request, InterruptibleHost(),
                                                        [&] { compilation.dropCode(); });
  warnOfMissingLogic(compilation);
  print(stdout, asJson ? jsonReport(findings) : textReport(findings, Painter(stdout)));
  return findings.errors.empty() ? ExitCode::Done : ExitCode::InputHasErrors;
}

}  // namespace ff
