#include "runtime/ffvm/PlayCommand.h"

#include <iostream>
#include <random>

#include "runtime/ffvm/OpenFile.h"
#include "runtime/ffvm/PickBook.h"
#include "runtime/game/History.h"
#include "runtime/game/JsonView.h"
#include "runtime/support/Unicode.h"
#include "runtime/terminal/TerminalView.h"

namespace ff {
namespace {

std::uint64_t freshSeed() {
  std::random_device entropy;
  return std::uint64_t{entropy()} << 32 | entropy();
}

}  // namespace

ExitCode PlayCommand::run() const {
  JsonView json(std::cin, std::cout, std::cerr);
  TerminalView terminal;
  View& view = asJson ? static_cast<View&>(json) : terminal;

  std::optional<std::filesystem::path> path = book;
  if (std::error_code ignored; book.empty() || std::filesystem::is_directory(book, ignored))
    path = pickBook(book, view);
  if (!path) return ExitCode::Done;
  try {
    return play(openBook(*path), view);
  } catch (const ReplayError& error) {
    static_cast<void>(std::fflush(stdout));
    print(stderr, unicode::printable(error.what()) + '\n');
    return ExitCode::InputHasErrors;
  }
}

ExitCode PlayCommand::play(const Book& opened, View& view) const {
  std::optional<History> history;
  if (historyFile) history.emplace(*historyFile, opened);
  SittingOptions options = sitting;
  options.beginning.seed = seed ? *seed : freshSeed();
  options.autosaves = isOrdinaryGame();
  if (seed && (sitting.loadFile || sitting.replayFile))
    print(stderr, "ffvm: the file decides the dice, so --seed has no effect\n");

  Sitting reader(opened, std::move(options), view);
  if (!sitting.loadFile) view.showCover(opened);
  reader.play();
  if (reader.game().state().signal == Signal::Failed) return ExitCode::InputHasErrors;
  if (history) history->record(reader.game());
  return reader.isKept() ? ExitCode::Done : ExitCode::CannotRun;
}

/// A person's game from the start, rather than a script's or an author's trial.
bool PlayCommand::isOrdinaryGame() const {
  const Beginning& beginning = sitting.beginning;
  return isTerminal(stdin) && isTerminal(stdout) && !asJson && !seed && beginning.dice.empty() &&
         !beginning.opening.from && beginning.opening.settings.empty() && !sitting.loadFile &&
         !sitting.replayFile;
}

}  // namespace ff
