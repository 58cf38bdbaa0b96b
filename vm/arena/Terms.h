#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "vm/Limits.h"

// The arena's vocabulary. Its numbers are kept in games' states and in released files, and
// stdlib/fightscript.ff declares the same members in the same order.
namespace ff::arena {

// NOLINTBEGIN(performance-enum-size): each is a slot of a game's state.
enum class Character : Word { None, Lancer, Pest, Sin, Patience, Goat, Dummy };
enum class Stage : Word { None, Dojo, Duel, Temple, Roof, Training, Garden, Wood, Large };
/// `Stasis` is a lost turn, which no script can order.
enum class Action : Word { Wait, Move, Step, Dash, Push, Attack, Cast, Stasis };
/// The last three are relative, and resolve to a compass direction or to none by the position.
enum class Direction : Word { None, Up, Right, Down, Left, Any, Toward, Away };
enum class Kind : Word { None, Fighter, Object, Projectile };
/// What fills a tile. A bolt fills none.
enum class Content : Word { OffGrid, Free, Blocker, Crate, Fighter };
// NOLINTEND(performance-enum-size)

inline constexpr std::array kCharacters = {Character::Lancer,   Character::Pest, Character::Sin,
                                           Character::Patience, Character::Goat, Character::Dummy};
inline constexpr std::array kStages = {Stage::Dojo,     Stage::Duel,   Stage::Temple, Stage::Roof,
                                       Stage::Training, Stage::Garden, Stage::Wood,   Stage::Large};
/// In the order that settles ties.
inline constexpr std::array kCompass = {Direction::Up, Direction::Right, Direction::Down,
                                        Direction::Left};

/// The entry of a table that has one for each member of an enum.
template <typename Term, typename Entry, std::size_t size>
constexpr const Entry& entryFor(Term term, const std::array<Entry, size>& table) {
  return table[static_cast<std::size_t>(term)];
}

constexpr std::string_view nameOf(Character character) {
  return entryFor(character, std::array{"", "LANCER", "PEST", "SIN", "PATIENCE", "GOAT", "DUMMY"});
}

constexpr std::string_view nameOf(Stage stage) {
  return entryFor(stage, std::array{"", "DOJO", "DUEL", "TEMPLE", "ROOF", "TRAINING", "GARDEN",
                                    "WOOD", "LARGE"});
}

constexpr std::string_view nameOf(Action action) {
  return entryFor(action,
                  std::array{"WAIT", "MOVE", "STEP", "DASH", "PUSH", "ATTACK", "CAST", "STASIS"});
}

constexpr std::string_view nameOf(Direction direction) {
  return entryFor(direction,
                  std::array{"", "UP", "RIGHT", "DOWN", "LEFT", "ANY", "TOWARD", "AWAY"});
}

constexpr std::string_view nameOf(Kind kind) {
  return entryFor(kind, std::array{"", "FIGHTER", "OBJECT", "PROJECTILE"});
}

/// `name` is in capitals.
template <typename Term, std::size_t size>
constexpr std::optional<Term> findNamed(std::string_view name, const std::array<Term, size>& all) {
  for (const Term term : all) {
    if (nameOf(term) == name) return term;
  }
  return std::nullopt;
}

/// This is also the character's maximum.
constexpr Word startingHpOf(Character character) {
  return entryFor(character, std::array{0, 4, 3, 3, 3, 4, 3});
}

constexpr Word costOf(Action action) {
  return entryFor(action, std::array{2, 5, 5, 7, 8, 10, 20, 10});
}

constexpr bool isCompass(Direction direction) {
  return direction >= Direction::Up && direction <= Direction::Left;
}

constexpr Direction opposite(Direction direction) {
  using enum Direction;
  return entryFor(direction, std::array{None, Down, Left, Up, Right, Any, Away, Toward});
}

/// Patience's Tele and Goat's Stomp need no direction.
constexpr bool castNeedsDirection(Character character) {
  return character != Character::Patience && character != Character::Goat;
}

inline constexpr Word kLungeSlide = 2;
inline constexpr Word kLeechReach = 2;
inline constexpr Word kTeleDamage = 2;
/// A defender whose stamina is at most this far below the attacker's blocks.
inline constexpr Word kBlockMargin = 4;
inline constexpr Word kWaitsUntilStasis = 3;
inline constexpr Word kTurnsPerEntrant = 100;

}  // namespace ff::arena
