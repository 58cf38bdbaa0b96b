#include "runtime/game/Play.h"

#include <fmt/format.h>

#include "runtime/game/Answer.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::string_view kHelp =
    "Type a choice's number, or its key if it shows one in brackets. You can also type:\n"
    "  inv   to see your character sheet and what you carry\n"
    "  help  to see this again\n"
    "  quit  to stop playing";

/// More narration than any reader would sit through between two questions.
constexpr std::size_t kSuspectSignals = 1'000;

/// An endless loop would print for minutes before it met the step limit. Without text it gets
/// there at once, so a copy of the game goes ahead to see.
void cutEndlessLoopShort(Machine& game) {
  Machine scout = game;
  if (scout.runTextFree() == Signal::Failed && scout.state().stepsLeft < 0) game = std::move(scout);
}

Signal narrate(Machine& game, View& view) {
  for (std::size_t count = 0;; ++count) {
    if (count == kSuspectSignals) cutEndlessLoopShort(game);
    const Signal signal = game.run();
    view.show(game);
    if (!isNarration(signal)) return signal;
  }
}

std::string whatFits(const Machine& game) {
  const State& state = game.state();
  if (state.signal == Signal::AskText) return "That answer is too long.";
  if (state.signal == Signal::AskNumber) {
    return fmt::format("Type a number from {} to {}.", state.question.min, state.question.max);
  }
  if (game.menu().size() == 1) return "Type 1 to go on, or help.";
  return fmt::format("Type a number from 1 to {}, or help.", game.menu().size());
}

/// False if the reader quits instead.
bool takeAnswer(Machine& game, View& view) {
  while (const std::optional<std::string> reply = view.readReply(game)) {
    const Verdict verdict = answerWith(game, *reply);
    if (verdict == Verdict::Taken) return true;

    const std::string word = unicode::folded(*reply);
    if (verdict == Verdict::Disabled) {
      view.advise("That choice is not open to you.");
    } else if (word == "quit") {
      break;
    } else if (word == "inv" || word == "i" || word == "inventory") {
      view.showSheet(game);
    } else {
      view.advise(word == "help" || word == "?" ? kHelp : whatFits(game));
    }
    view.askAgain(game);
  }
  return false;
}

}  // namespace

bool play(Machine& game, View& view) {
  while (true) {
    const Signal signal = narrate(game, view);
    if (signal == Signal::Failed) return false;
    if (signal == Signal::Finished) return true;
    if (!takeAnswer(game, view)) {
      view.showQuit(game);
      return true;
    }
  }
}

}  // namespace ff
