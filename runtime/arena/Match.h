#pragma once

#include "runtime/arena/Entrant.h"
#include "vm/arena/Sight.h"

namespace ff {

/// An index into a match's entrants.
using EntrantId = std::size_t;

/// The arena at one moment, as a spectator knows it.
struct ArenaSnapshot {
  struct Fighter {
    /// Where it stands, or where it fell.
    arena::Tile tile;
    Word hp = 0;
    /// Counted from the start of the bout.
    Word sp = 0;
    bool isInStasis = false;
  };

  /// By entrant.
  std::vector<Fighter> fighters;
  std::vector<arena::Tile> crates;
  std::vector<arena::Bolt> bolts;
};

struct TurnRecord {
  EntrantId entrant = 0;
  arena::Action action = arena::Action::Wait;
  arena::Direction direction = arena::Direction::None;
  bool wasBlocked = false;
  /// The line of the script that gave the order, or 0 if no rule matched or the turn was lost.
  Word line = 0;
  /// What the fighter saw as it chose.
  arena::Sightings sightings;
  ArenaSnapshot after;
};

struct BoutRecord {
  std::optional<EntrantId> winner;
  std::size_t turnCount = 0;
  /// These two only with `Detail::Turns`.
  ArenaSnapshot start;
  std::vector<TurnRecord> turns;

  /// After that many turns.
  const ArenaSnapshot& snapshotAfter(std::size_t count) const {
    return count == 0 ? start : turns[count - 1].after;
  }
};

struct Match {
  std::vector<const Entrant*> entrants;
  arena::Stage stage = arena::Stage::Dojo;
  std::vector<BoutRecord> bouts;

  std::size_t boutsWonBy(EntrantId entrant) const;
  /// Nothing if the lead is shared.
  std::optional<EntrantId> winner() const;
};

enum class Detail : std::uint8_t { Results, Turns };

/// As many bouts as there are entrants, who move on one seat each time. The stage has a spawn for
/// each. Throws ScriptError.
Match playMatch(std::vector<const Entrant*> entrants, arena::Stage stage, Detail detail);

}  // namespace ff
