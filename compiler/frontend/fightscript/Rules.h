#pragma once

#include "compiler/frontend/fightscript/Script.h"
#include "vm/arena/Sight.h"

// What a script means, once `|` is expanded and `DEFAULT` is put last.
namespace ff::fight {

/// One expansion of a trigger, an event and a condition. It points into its script.
struct Expansion {
  enum class Reachability : std::uint8_t { Impossible, Shadowed, Live };

  Trigger trigger = Trigger::Default;
  Event event = Event::Default;
  const ConditionLine* line = nullptr;
  const ConditionLine::Alternative* condition = nullptr;

  Reachability reachability = Reachability::Impossible;
  /// For a shadowed one: the first that takes some of what it would match.
  SourceRange shadowedBy;
  /// For a live one under `SIGHT`: how near its target can be.
  Word nearestTarget = 0;
};

struct Rules {
  arena::Character character = arena::Character::Lancer;
  arena::Stage stage = arena::Stage::Dojo;
  /// In the order in which they are tried. However long the script, only a few hundred can be live,
  /// since each must match something that no earlier one does.
  std::vector<Expansion> expansions;
};

Rules expand(const Script& script);

/// What a target of a live expansion under `SIGHT` must be like. A field that is zero is left open.
arena::Sighting patternOf(const Expansion& expansion);

/// Every word that `NAME IS` can match under an event.
std::vector<std::string_view> namesUnder(Event event);

/// Whether anything that can be seen under the event passes all the tests.
bool canHold(const Condition& condition, Event event);

}  // namespace ff::fight
