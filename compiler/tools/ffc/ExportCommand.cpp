#include "compiler/tools/ffc/ExportCommand.h"

#include "compiler/publish/html/Page.h"
#include "compiler/publish/map/Graphviz.h"
#include "compiler/tools/ffc/Output.h"
#include "compiler/tools/ffc/WatchedPlaytest.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/system/Interrupt.h"

namespace ff {
namespace {

std::string drawMap(const ExportCommand& command, const Compilation& compilation) {
  // It refuses a fighter's script, which has no map either.
  const Book book = compilation.playable();
  std::optional<playtest::Tally> tally;
  if (command.isShaded) tally = playWatched(book, command.playtest);
  Interrupt::endIfRequested("ffc: the playtest was interrupted, so no map is written\n");
  const map::StoryMap map = map::mapOf(compilation);
  const map::DrawOptions options{.playtest = tally ? &*tally : nullptr,
                                 .showsChoices = command.showsChoices};
  return command.format == "dot" ? map::dotOf(map, options) : map::svgOf(map, options);
}

}  // namespace

ExitCode ExportCommand::run() const {
  const bool isPage = format == "html";
  if (isPage && (isShaded || showsChoices)) {
    throw std::invalid_argument(
        "`--playtest`, `--choices` and `--no-choices` are for a map; use `--to svg` or `--to dot`");
  }
  const Compilation compilation(source, {isDraft});
  printDiagnostics(compilation.diagnostics(), compilation.sources());
  if (compilation.hasErrors()) return ExitCode::InputHasErrors;

  const std::string extension = "." + format;
  const std::filesystem::path target = outputOf(output, source, extension);
  refuseToReplaceSource(target, compilation, extension);
  const std::string made =
      isPage ? webPageOf(compilation, {.language = language}) : drawMap(*this, compilation);
  writeOutput(target, made, extension, isForced);
  return ExitCode::Done;
}

}  // namespace ff
