#pragma once

#include "runtime/arena/Match.h"

namespace ff {

struct WinLossRecord {
  std::size_t won = 0;
  std::size_t drawn = 0;
  std::size_t lost = 0;

  std::size_t played() const { return won + drawn + lost; }
  WinLossRecord& operator+=(const WinLossRecord& other);
};

struct Standing {
  EntrantId entrant = 0;
  WinLossRecord matches;
  WinLossRecord bouts;

  std::size_t points() const { return 2 * matches.won + matches.drawn; }
};

struct League {
  /// By points, then by bouts won, and then in the order given.
  std::vector<Standing> table;
  std::size_t turns = 0;
};

/// Every pair plays a match on every stage. The result does not depend on `threads`. Throws
/// ScriptError.
League playLeague(std::span<const Entrant> entrants, unsigned threads);

}  // namespace ff
