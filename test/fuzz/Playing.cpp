#include "test/fuzz/Playing.h"

#include <algorithm>
#include <sstream>

#include "runtime/arena/Commentary.h"
#include "runtime/arena/Frame.h"
#include "runtime/arena/Json.h"
#include "runtime/session/JsonView.h"
#include "test/fuzz/Checks.h"
#include "vm/Faults.h"

namespace ff::fuzz {
namespace {

constexpr std::size_t kMovesInBothModes = 12;

/// The errors that a game without text never meets.
bool isAboutNarration(std::string_view error) {
  return error == fault::kTextTooLong || error == fault::kTooMuchInserted ||
         error == fault::kTooMuchTold;
}

void requireSameGame(const State& narrated, const State& silent) {
  require(narrated.signal == silent.signal && narrated.next == silent.next &&
              narrated.stepsLeft == silent.stepsLeft && narrated.slots == silent.slots,
          "a game is the same with and without its text");
}

}  // namespace

std::string playInBothModes(const Book& book) {
  Machine narrated(book, {.stepLimit = kStepLimit});
  Machine silent = narrated;
  for (std::size_t move = 0; move < kMovesInBothModes; ++move) {
    while (isNarration(narrated.run())) {
    }
    const State& state = narrated.state();
    if (state.signal == Signal::Failed && isAboutNarration(state.endMessage)) break;
    silent.runTextFree();
    requireSameGame(state, silent.state());
    if (!giveAnswer(narrated, narrated, move)) break;
    giveAnswer(silent, silent, move);
  }
  const auto constants = std::span(narrated.state().slots).subspan(book.data().slot_count());
  require(std::equal(constants.begin(), constants.end(), book.data().constants()->data()),
          "no game changes the book's constants");
  return narrated.state().signal == Signal::Failed ? narrated.state().endMessage : "";
}

void requirePrintableEvent(const Machine& game) {
  std::stringstream stream;
  JsonView(stream, stream, stream).show(game);
  requirePrintable(stream.view());
}

bool playAgainstDummy(Book script) {
  const std::optional<Entrant> entrant = Entrant::of("script", std::move(script));
  if (!entrant) return false;
  const Entrant dummy = Entrant::dummy();
  try {
    Match match = playMatch({&*entrant, &dummy}, entrant->stage(), Detail::Turns);
    // The first turns are as telling as the rest, and far quicker to print.
    for (BoutRecord& bout : match.bouts) bout.turns.resize(std::min(bout.turns.size(), 4UL));
    requirePrintable(logOf(match) + jsonOf(match));
    for (const std::string& line : drawFrame(match, {.turn = 1}, Painter())) requirePrintable(line);
    return true;
  } catch (const ScriptError&) {
    return false;
  }
}

}  // namespace ff::fuzz
