#include "runtime/hosts/terminal/TerminalView.h"
#include "runtime/save/Playthrough.h"
#include "test/fuzz/Checks.h"
#include "test/fuzz/Playing.h"
#include "test/fuzz/Targets.h"

namespace ff::fuzz {
namespace {

/// Copying a larger state would take all of the fuzzer's time.
constexpr std::size_t kMostSlots = 20'000;
constexpr std::size_t kMovesShown = 4;
constexpr std::size_t kSignalsShown = 10;

void show(const Machine& game, TerminalView& terminal) {
  terminal.show(game);
  requirePrintableEvent(game);
}

void playAndShow(Playthrough& game) {
  TerminalView terminal;
  terminal.showCover(game.machine().book());
  for (std::size_t move = 0; move < kMovesShown; ++move) {
    for (std::size_t signals = 0; isNarration(game.run()); ++signals) {
      if (signals < kSignalsShown) show(game.machine(), terminal);
    }
    show(game.machine(), terminal);
    if (!giveAnswer(game, game.machine(), move)) break;
  }
  terminal.showSheet(game.machine());
}

}  // namespace

void fuzzCompiled(std::string_view input) {
  input.remove_suffix(std::min(input.size(), sizeof(std::uint64_t)));
  auto loaded = Book::load(seal(std::string(input)));
  Book* book = std::get_if<Book>(&loaded);
  if (book == nullptr || book->data().slot_count() > kMostSlots) return;

  playInBothModes(*book);
  Playthrough game(*book, {.stepLimit = kStepLimit});
  requirePrintableOutput([&] { playAndShow(game); });
  auto resumed = Playthrough::resume(*book, game.save(), kStepLimit);
  require(std::holds_alternative<Playthrough>(resumed), "a game's own save can be resumed");
  std::get<Playthrough>(resumed).undo();
  playAgainstDummy(std::move(*book));
}

}  // namespace ff::fuzz
