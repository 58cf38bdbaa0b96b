#include "runtime/arena/League.h"

#include <atomic>
#include <future>

namespace ff {
namespace {

League emptyLeague(std::size_t size) {
  League league;
  for (EntrantId entrant = 0; entrant < size; ++entrant) league.table.push_back({entrant});
  return league;
}

void count(std::optional<EntrantId> winner, EntrantId side, WinLossRecord& tally) {
  if (winner) {
    ++(*winner == side ? tally.won : tally.lost);
  } else {
    ++tally.drawn;
  }
}

void enter(const Match& match, const std::array<EntrantId, 2>& pair, League& league) {
  for (const BoutRecord& bout : match.bouts) league.turns += bout.turnCount;
  for (EntrantId side = 0; side < pair.size(); ++side) {
    Standing& standing = league.table[pair.at(side)];
    count(match.winner(), side, standing.matches);
    for (const BoutRecord& bout : match.bouts) count(bout.winner, side, standing.bouts);
  }
}

/// One thread's share. It takes cells of the square of all pairs until none is left.
League playShare(std::span<const Entrant> entrants, std::atomic<std::size_t>& nextCell) {
  const std::size_t size = entrants.size();
  League share = emptyLeague(size);
  for (std::size_t cell = nextCell++; cell < size * size; cell = nextCell++) {
    const std::array pair = {cell / size, cell % size};
    if (pair[0] >= pair[1]) continue;
    for (const arena::Stage stage : arena::kStages)
      enter(playMatch({&entrants[pair[0]], &entrants[pair[1]]}, stage, Detail::Results), pair,
            share);
  }
  return share;
}

}  // namespace

WinLossRecord& WinLossRecord::operator+=(const WinLossRecord& other) {
  won += other.won;
  drawn += other.drawn;
  lost += other.lost;
  return *this;
}

League playLeague(std::span<const Entrant> entrants, unsigned threads) {
  std::atomic<std::size_t> nextCell = 0;
  std::vector<std::future<League>> shares(std::clamp<std::size_t>(threads, 1, entrants.size()));
  const std::launch policy = shares.size() > 1 ? std::launch::async : std::launch::deferred;
  for (std::future<League>& share : shares)
    share = std::async(policy, playShare, entrants, std::ref(nextCell));

  League league = emptyLeague(entrants.size());
  for (std::future<League>& pending : shares) {
    const League share = pending.get();
    league.turns += share.turns;
    for (const Standing& standing : share.table) {
      league.table[standing.entrant].matches += standing.matches;
      league.table[standing.entrant].bouts += standing.bouts;
    }
  }
  std::ranges::stable_sort(league.table, std::greater{}, [](const Standing& standing) {
    return std::pair(standing.points(), standing.bouts.won);
  });
  return league;
}

}  // namespace ff
