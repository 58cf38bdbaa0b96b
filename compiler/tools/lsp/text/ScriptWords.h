#pragma once

#include "compiler/tools/lsp/text/Tokens.h"

namespace ff::lsp {

struct ScriptWord {
  /// Words of one group can stand in the same places.
  enum class Group : std::uint8_t {
    Trigger,
    Default,
    MenuEvent,
    SightEvent,
    Subject,
    Link,
    Select,
    Action,
    AimedAction,
    Direction,
    Character,
    Stage,
    Object,
    Projectile,
  };

  /// In capitals.
  std::string_view spelling;
  Group group;
  std::string meaning;
  /// It is still read, but not suggested.
  bool isOld = false;
};

const std::vector<ScriptWord>& scriptWords();
/// Null if FightScript has no such word.
const ScriptWord* findScriptWord(const Token& token);

}  // namespace ff::lsp
