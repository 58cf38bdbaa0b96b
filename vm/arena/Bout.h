#pragma once

#include "vm/arena/StageLayout.h"

// A bout is a flat range of words in a game's state, and stdlib/fightscript.ff declares the same
// records. Between turns it is canonical: positions that play alike are the same words.
namespace ff::arena {

/// At most one bolt is cast in a turn, and each leaves the grid within this many turns.
inline constexpr Word kMaxBolts = kLongestSide;
inline constexpr Word kNoTurnLimit = -1;

/// How far a script is through a rule's actions. Zero when it would take the first.
struct Cycle {
  Word rule = 0;
  Word step = 0;

  bool operator==(const Cycle&) const = default;
};

/// What a fighter is told to do with its turn.
struct Order {
  Action action = Action::Wait;
  Direction aim = Direction::None;
  /// Which way the target lies, if there is one.
  Direction target = Direction::None;
  /// The line of the script that gave it, or 0.
  Word line = 0;
  /// The fighter's `cycle` for its next turn.
  Cycle cycle;

  bool operator==(const Order&) const = default;
};

/// Every field is zero once the fighter has fallen.
struct Fighter {
  Character character = Character::None;
  Tile tile;
  Word hp = 0;
  /// Stamina, relative to the highest of any living fighter, so 0 or less.
  Word sp = 0;
  /// How many fighters with the same stamina acted longer ago.
  Word place = 0;
  Direction heading = Direction::None;
  Word waits = 0;
  Word isInStasis = 0;
  Cycle cycle;

  bool isAlive() const { return hp > 0; }
  bool operator==(const Fighter&) const = default;
};

struct Bolt {
  Tile tile;
  Direction heading = Direction::None;
  /// The caster's seat, counted from 1, or 0 once it has fallen. A caster cannot see its own bolt.
  Word caster = 0;

  bool operator==(const Bolt&) const = default;
};

struct Bout {
  Stage stage = Stage::None;
  Word turnsLeft = 0;
  /// A bit set of the tiles that hold a crate, by `StageLayout::bitOf`.
  Word crates = 0;
  /// By seat.
  FixedList<Fighter, kMaxFighters> fighters;
  /// Oldest first.
  FixedList<Bolt, kMaxBolts> bolts;
  /// The order for the turn that is about to be taken.
  Order order;

  const StageLayout& layout() const { return layoutOf(stage); }
  Content contentOf(Tile tile) const;
  bool isFree(Tile tile) const { return contentOf(tile) == Content::Free; }
  /// The seat of the living fighter on the tile, if there is one.
  std::optional<Word> seatAt(Tile tile) const;

  /// Who takes the next turn. Nobody, once the bout is over.
  std::optional<Word> nextSeat() const;
  /// The only fighter who is left, if there is just one.
  std::optional<Word> winner() const;

  bool operator==(const Bout&) const = default;
};

inline constexpr Word kBoutWords = sizeof(Bout) / sizeof(Word);

/// `turns` is the limit on all fighters' turns together, or `kNoTurnLimit`.
Bout startBout(Stage stage, Word turns);
/// Adds a fighter in the next seat. False if the stage has no spawn left.
bool join(Bout& bout, Character character);

/// This is safe to call on any words at all. Every other function in the arena needs a valid bout,
/// and leaves it valid.
bool isValid(const Bout& bout);

/// Clears whatever can no longer affect play, so that equivalent bouts compare equal.
void makeCanonical(Bout& bout);

}  // namespace ff::arena
