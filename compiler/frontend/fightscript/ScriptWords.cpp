#include "compiler/frontend/fightscript/ScriptWords.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/frontend/syntax/Keywords.h"
#include "vm/arena/Terms.h"

namespace ff::fight {
namespace {

using Group = ScriptWord::Group;

ScriptWord actionWord(arena::Action action, std::string_view effect) {
  const bool takesAim = action != arena::Action::Wait && action != arena::Action::Step;
  return {nameOf(action), takesAim ? Group::AimedAction : Group::Action,
          fmt::format("{}. Costs {} sp.", effect, costOf(action))};
}

ScriptWord compassWord(arena::Direction way) {
  return {nameOf(way), Group::Direction, "That way on the grid."};
}

ScriptWord characterWord(arena::Character character, std::string_view cast) {
  return {nameOf(character), Group::Character,
          fmt::format("A character with {} hp, whose cast {}.", startingHpOf(character), cast)};
}

std::vector<ScriptWord> listScriptWords() {
  using arena::Action;
  using arena::Character;
  std::vector<ScriptWord> words = {
      {"MENU", Group::Trigger, "Is read once, before the fight, to pick a character and a stage."},
      {"SIGHT", Group::Trigger, "Rules for what the fighter sees along the four straight lines."},
      {"CHARACTER", Group::MenuEvent, "Picks who the fighter is."},
      {"ARENA", Group::MenuEvent, "Picks the stage."},
      {"FIGHTER", Group::SightEvent, "Another fighter is in sight."},
      {"OBJECT", Group::SightEvent, "A crate is in sight."},
      {"PROJECTILE", Group::SightEvent, "Another fighter's bolt is in sight."},
      {"DEFAULT", Group::Default, "Is tried last among its neighbours, and fits anything."},
      {"NAME", Group::Subject, "Tests what the thing is called."},
      {"DISTANCE", Group::Subject, "Tests exactly how many tiles away it is; a neighbour is 1."},
      {"DIRECTION", Group::Subject, "Tests which way it lies, or whether it heads toward or away."},
      {"IS", Group::Link, "Comes between what is tested and its value."},
      {"AND", Group::Link, "Joins conditions that must hold for the same thing."},
      {"OF", Group::Link, "An older spelling of IS.", true},
      {"SELECT", Group::Select, "Picks what the condition names."},
      actionWord(Action::Wait, "Does nothing, and the third in a row brings stasis"),
      actionWord(Action::Move, "Goes one tile, if it is free"),
      actionWord(Action::Step, "Goes one tile sideways, off the target's line"),
      actionWord(Action::Dash, "Slides as far as it can"),
      actionWord(Action::Attack, "Deals 1 to the neighbour, with knockback, unless it is blocked"),
      actionWord(Action::Push, "Makes the neighbour slide away, and a fighter enter stasis"),
      actionWord(Action::Cast, "Uses the character's own power"),
      {"FIRE", Group::AimedAction, "An older spelling of CAST.", true},
      compassWord(arena::Direction::Up),
      compassWord(arena::Direction::Right),
      compassWord(arena::Direction::Down),
      compassWord(arena::Direction::Left),
      {"ANY", Group::Direction, "The first free way, or for a blow the nearest enemy in sight."},
      {"TOWARD", Group::Direction, "At the target. In a condition: heading straight at you."},
      {"AWAY", Group::Direction, "From the target. In a condition: heading straight away."},
      characterWord(Character::Lancer, "slides forward and strikes"),
      characterWord(Character::Pest, "sends off a bolt"),
      characterWord(Character::Sin, "drains a point from a fighter close by"),
      characterWord(Character::Patience, "lands beside the nearest enemy and strikes hard"),
      characterWord(Character::Goat, "strikes all four neighbours"),
      characterWord(Character::Dummy, "does nothing"),
      {"CRATE", Group::Object, "Fills a tile until any damage destroys it."},
      {"BOLT", Group::Projectile, "Flies one tile after every turn."},
  };
  for (const arena::Stage stage : arena::kStages)
    words.push_back({nameOf(stage), Group::Stage, "A stage."});
  return words;
}

}  // namespace

const std::vector<ScriptWord>& scriptWords() {
  static const std::vector<ScriptWord> kWords = listScriptWords();
  return kWords;
}

std::vector<std::string_view> spellingsIn(std::initializer_list<Group> groups) {
  std::vector<std::string_view> spellings;
  for (const ScriptWord& word : scriptWords()) {
    if (!word.isOld && std::ranges::count(groups, word.group) > 0)
      spellings.push_back(word.spelling);
  }
  return spellings;
}

const ScriptWord* findScriptWord(std::string_view spelling) {
  const auto found = std::ranges::find_if(scriptWords(), [&](const ScriptWord& word) {
    return equalsIgnoringCase(spelling, word.spelling);
  });
  return found != scriptWords().end() ? &*found : nullptr;
}

}  // namespace ff::fight
