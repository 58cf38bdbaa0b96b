#include <array>

#include "compiler/frontend/source/Overloaded.h"
#include "runtime/save/SaveSummary.h"
#include "runtime/storage/Recording.h"
#include "runtime/system/Files.h"
#include "test/fuzz/Checks.h"
#include "test/fuzz/Playing.h"
#include "test/fuzz/Targets.h"

namespace ff::fuzz {
namespace {

Book loadEdition(const std::string& name) {
  return std::get<Book>(Book::load(readFile(FF_EDITIONS_DIR "/" + name, kMaxBookBytes).value()));
}

/// They are kept compiled, since a save names the very bytes and slots that it was made with.
const std::array<Book, 2>& editions() {
  static const std::array kEditions = {loadEdition("first.ffb"), loadEdition("second.ffb")};
  return kEditions;
}

void runToQuestion(Playthrough& game) {
  while (isNarration(game.run())) {
  }
}

void playOn(Playthrough& game) {
  runToQuestion(game);
  requirePrintableEvent(game.machine());
  // The first goes back into what only the save knows.
  game.undo();
  for (std::size_t move = 0; move < 2; ++move) {
    runToQuestion(game);
    giveAnswer(game, game.machine(), move);
  }
  game.undo();
  runToQuestion(game);
}

/// Leaves the game as it is if the save is refused.
void load(Playthrough& game, std::string_view save) {
  auto resumed = Playthrough::resume(game.machine().book(), save, kStepLimit);
  if (auto* loaded = std::get_if<Playthrough>(&resumed)) game = std::move(*loaded);
}

void playRecording(Replayer replay, const Book& book) {
  const GameStart& gameStart = replay.gameStart();
  Playthrough game(book,
                   {gameStart.seed, gameStart.dice, kStepLimit, gameStart.opening.resolve(book)});
  if (gameStart.save) load(game, *gameStart.save);
  while (!replay.isOver()) {
    runToQuestion(game);
    std::visit(Overloaded{[&](const Reply& reply) { game.take(reply); },
                          [&](Replayer::Undo /*undo*/) { game.undo(); },
                          [&](const Replayer::Load& playerInput) { load(game, playerInput.save); }},
               replay.next(game.machine()));
  }
  load(game, game.save());
}

}  // namespace

void fuzzSave(std::string_view input) {
  summarizeSave(editions().front(), input);
  for (const Book& book : editions()) {
    auto resumed = Playthrough::resume(book, input, kStepLimit);
    auto* game = std::get_if<Playthrough>(&resumed);
    if (game == nullptr) continue;
    playOn(*game);
    require(
        std::holds_alternative<Playthrough>(Playthrough::resume(book, game->save(), kStepLimit)),
        "a resumed game can be saved and resumed again");
  }
}

void fuzzRecording(std::string_view input) {
  for (const Book& book : editions()) {
    // NOLINTBEGIN(bugprone-empty-catch): each of these is a refusal that the player reports.
    try {
      playRecording(Replayer("recording", std::string(input), book), book);
    } catch (const FileError&) {
    } catch (const ReplayError&) {
    } catch (const std::invalid_argument&) {
    }
    // NOLINTEND(bugprone-empty-catch)
  }
}

}  // namespace ff::fuzz
