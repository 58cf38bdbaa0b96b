#include "compiler/tools/ffc/TranslateCommand.h"

#include "compiler/tools/operations/Translate.h"
#include "compiler/tools/report/TextReport.h"
#include "compiler/tools/system/SystemHost.h"
#include "runtime/support/Unicode.h"

namespace ff {

ExitCode TranslateCommand::run() const {
  const operations::TranslateResult result =
      operations::translateBook({source, language, isDraft, listsAll}, systemHost());
  Diagnostics found = result.book.diagnostics();
  // Its advice is to run this very command.
  std::erase_if(found.all(), [](const Diagnostic& each) { return each.code == Code::NoCatalogue; });
  printDiagnostics(found, result.book.sources());
  printDiagnostics(result.catalogueDiagnostics, result.catalogueSources);
  if (!result.text) return ExitCode::InputHasErrors;

  replaceFile(result.path, *result.text);
  std::string summary =
      fmt::format("{}: {} translated, {} fuzzy, {} to do", unicode::printable(result.path.string()),
                  result.translated, result.fuzzy, result.missing);
  if (result.obsolete > 0) summary += fmt::format(", {} no longer in the book", result.obsolete);
  print(stdout, summary + '\n');
  return ExitCode::Done;
}

}  // namespace ff
