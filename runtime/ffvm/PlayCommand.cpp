#include "runtime/ffvm/PlayCommand.h"

#include <iostream>

#include "runtime/ffvm/OpenFile.h"
#include "runtime/game/History.h"
#include "runtime/game/JsonView.h"
#include "runtime/game/Play.h"
#include "runtime/terminal/TerminalView.h"

namespace ff {

ExitCode PlayCommand::run() const {
  const Book opened = openBook(book);
  GameOptions options = game;
  options.opening = opening.resolve(opened);
  std::optional<History> history;
  if (historyFile) history.emplace(*historyFile, opened);
  Machine machine(opened, options);
  JsonView json(std::cin, std::cout, std::cerr);
  TerminalView terminal;
  if (!asJson) terminal.showCover(opened);
  View& view = asJson ? static_cast<View&>(json) : terminal;
  if (!play(machine, view)) return ExitCode::InputHasErrors;
  if (history) history->record(machine);
  return ExitCode::Done;
}

}  // namespace ff
