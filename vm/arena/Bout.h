#pragma once

#include "vm/arena/Stages.h"

// A bout is a flat run of words in a game's state, and stdlib/fightscript.ff declares the same
// records. Between turns it is canonical: positions that play alike are the same words.
namespace ff::arena {

/// One is cast in a turn at most, and each leaves the grid within this many.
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
  /// For the fighter's next turn.
  Cycle cycle;

  bool operator==(const Order&) const = default;
};

/// All zero once it has fallen.
struct Fighter {
  Character character = Character::None;
  Tile tile;
  Word hp = 0;
  /// Counted from the highest of any living fighter, so 0 or less.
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
  /// The seat that cannot see it, counted from 1, or 0 once that fighter has fallen.
  Word caster = 0;

  bool operator==(const Bolt&) const = default;
};

struct Bout {
  Stage stage = Stage::None;
  Word turnsLeft = 0;
  /// The `Plan::bitOf` of each.
  Word crates = 0;
  /// By seat.
  FixedList<Fighter, kMaxFighters> fighters;
  /// Oldest first.
  FixedList<Bolt, kMaxBolts> bolts;
  /// For the turn that is about to be taken.
  Order order;

  const Plan& plan() const { return planOf(stage); }
  Content contentOf(Tile tile) const;
  bool isFree(Tile tile) const { return contentOf(tile) == Content::Free; }
  /// Of the living fighter there.
  std::optional<Word> seatAt(Tile tile) const;

  /// Who takes the next turn. Nobody, once the bout is over.
  std::optional<Word> nextSeat() const;
  /// The only fighter who is left, if there is just one.
  std::optional<Word> winner() const;

  bool operator==(const Bout&) const = default;
};

inline constexpr Word kBoutWords = sizeof(Bout) / sizeof(Word);

/// `turns` counts everyone's, or is `kNoTurnLimit`.
Bout startBout(Stage stage, Word turns);
/// Takes the next seat. False if the stage has no spawn left.
bool join(Bout& bout, Character character);

/// Any words at all may be asked about. Everything else in the arena needs a bout that passes, and
/// leaves one that does.
bool isSound(const Bout& bout);

/// Forgets all that can no longer make a difference.
void makeCanonical(Bout& bout);

}  // namespace ff::arena
