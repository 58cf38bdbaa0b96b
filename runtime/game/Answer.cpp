#include "runtime/game/Answer.h"

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// Choices stand before actions, so a choice's key wins, even a disabled one's.
Verdict chooseByKey(Machine& game, std::string_view word) {
  const auto matches = [&](Word key) {
    return key != 0 && unicode::folded(game.text(key)) == word;
  };
  Verdict verdict = Verdict::NoMatch;
  for (std::size_t index = 0; index < game.menu().size(); ++index) {
    const MenuEntry& entry = game.menu()[index];
    if (entry.isAction && verdict == Verdict::Disabled) break;
    if (!matches(entry.key) && !matches(entry.secondKey)) continue;
    if (game.choose(index)) return Verdict::Taken;
    verdict = Verdict::Disabled;
  }
  return verdict;
}

Verdict choose(Machine& game, std::string_view word) {
  const auto position = parseInteger<std::size_t>(word);
  if (!position) return chooseByKey(game, word);
  if (*position < 1 || *position > game.menu().size()) return Verdict::NoMatch;
  return game.choose(*position - 1) ? Verdict::Taken : Verdict::Disabled;
}

}  // namespace

Verdict answerWith(Machine& game, std::string_view typed) {
  if (game.state().signal == Signal::Menu) return choose(game, unicode::folded(typed));
  bool isTaken = false;
  if (game.state().signal == Signal::AskText) {
    isTaken = game.answer(unicode::normalized(unicode::printable(unicode::trim(typed))));
  } else if (const auto number = parseInteger<Word>(unicode::folded(typed))) {
    isTaken = game.answer(*number);
  }
  return isTaken ? Verdict::Taken : Verdict::NoMatch;
}

}  // namespace ff
