#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ff::fight {

/// A keyword of FightScript, or the name of something in the arena.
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
/// Of those that are not old, in the order of the table.
std::vector<std::string_view> spellingsIn(std::initializer_list<ScriptWord::Group> groups);
/// In any letter case. Null if FightScript has no such word.
const ScriptWord* findScriptWord(std::string_view spelling);

}  // namespace ff::fight
