#include "runtime/hosts/ffvm/PlayCommand.h"

#include <iostream>
#include <random>

#include "runtime/hosts/ffvm/OpenFile.h"
#include "runtime/hosts/ffvm/PickBook.h"
#include "runtime/hosts/terminal/TerminalView.h"
#include "runtime/session/JsonView.h"
#include "runtime/storage/HistoryFile.h"
#include "runtime/support/Unicode.h"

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
  std::optional<HistoryFile> history;
  if (historyFile) history.emplace(*historyFile, opened);
  SessionOptions options = session;
  options.gameStart.seed = seed ? *seed : freshSeed();
  options.autosaves = isOrdinaryGame();
  if (seed && (session.loadFile || session.replayFile))
    print(stderr, "ffvm: the file decides the dice, so --seed has no effect\n");

  Session reader(opened, std::move(options), view);
  if (!session.loadFile) view.showCover(opened);
  reader.play();
  if (reader.game().state().signal == Signal::Failed) return ExitCode::InputHasErrors;
  if (history) history->record(reader.game());
  return reader.areFilesUpToDate() ? ExitCode::Done : ExitCode::CannotRun;
}

/// A person's game from the start, rather than a script's or an author's trial.
bool PlayCommand::isOrdinaryGame() const {
  const GameStart& gameStart = session.gameStart;
  return isTerminal(stdin) && isTerminal(stdout) && !asJson && !seed && gameStart.dice.empty() &&
         !gameStart.opening.from && gameStart.opening.settings.empty() && !session.loadFile &&
         !session.replayFile;
}

}  // namespace ff
