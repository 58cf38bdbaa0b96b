#include "runtime/arena/Match.h"

#include "vm/arena/Turn.h"

namespace ff {
namespace {

using namespace arena;

std::vector<Tile> cratesOf(const Bout& bout) {
  std::vector<Tile> crates;
  for (Word y = 0; y < bout.layout().height; ++y) {
    for (Word x = 0; x < bout.layout().width; ++x) {
      if (bout.contentOf({x, y}) == Content::Crate) crates.push_back({x, y});
    }
  }
  return crates;
}

/// Plays one bout of a match.
class BoutPlayer {
 public:
  BoutPlayer(const Match& match, std::size_t rotation)
      : seats_(static_cast<Word>(match.entrants.size())),
        rotation_(static_cast<Word>(rotation)),
        bout_(startBout(match.stage, kTurnsPerEntrant * seats_)) {
    for (Word seat = 0; seat < seats_; ++seat)
      join(bout_, match.entrants[entrantIn(seat)]->character());
  }

  BoutRecord play(std::vector<ScriptRunner>& runners, Detail detail) {
    BoutRecord record;
    if (detail == Detail::Turns) record.start = openingSnapshot();
    while (const std::optional<Word> seat = bout_.nextSeat()) {
      if (bout_.fighters[*seat].isInStasis == 0) runners[entrantIn(*seat)].decide(bout_);
      const Word line = bout_.order.line;
      if (detail == Detail::Turns) {
        const Sightings sightings = look(bout_, *seat);
        const Turn turn = takeTurn(bout_);
        record.turns.push_back({entrantIn(*seat), turn.action, turn.direction, turn.wasBlocked,
                                line, sightings,
                                snapshotAfter(turn, record.snapshotAfter(record.turnCount))});
      } else {
        takeTurn(bout_);
      }
      ++record.turnCount;
    }
    if (const std::optional<Word> seat = bout_.winner()) record.winner = entrantIn(*seat);
    return record;
  }

 private:
  EntrantId entrantIn(Word seat) const { return (seat + seats_ - rotation_) % seats_; }

  ArenaSnapshot openingSnapshot() const {
    ArenaSnapshot snapshot{std::vector<ArenaSnapshot::Fighter>(seats_), cratesOf(bout_)};
    for (Word seat = 0; seat < seats_; ++seat)
      snapshot.fighters[entrantIn(seat)] = {bout_.fighters[seat].tile, bout_.fighters[seat].hp};
    return snapshot;
  }

  /// The bout has forgotten the fallen, and how much stamina has been spent in all.
  ArenaSnapshot snapshotAfter(const Turn& turn, const ArenaSnapshot& before) const {
    ArenaSnapshot snapshot{
        before.fighters, cratesOf(bout_), {bout_.bolts.begin(), bout_.bolts.end()}};
    snapshot.fighters[entrantIn(turn.seat)].sp -= costOf(turn.action);
    for (Word seat = 0; seat < seats_; ++seat) {
      ArenaSnapshot::Fighter& shown = snapshot.fighters[entrantIn(seat)];
      const Fighter& fighter = bout_.fighters[seat];
      if (shown.hp > 0)
        shown = {turn.tiles.at(seat), fighter.hp, shown.sp, fighter.isInStasis != 0};
    }
    return snapshot;
  }

  Word seats_;
  Word rotation_;
  Bout bout_;
};

}  // namespace

std::size_t Match::boutsWonBy(EntrantId entrant) const {
  return std::ranges::count(bouts, std::optional(entrant), &BoutRecord::winner);
}

std::optional<EntrantId> Match::winner() const {
  std::vector<std::size_t> wins(entrants.size());
  for (EntrantId entrant = 0; entrant < wins.size(); ++entrant) wins[entrant] = boutsWonBy(entrant);
  const auto most = std::ranges::max_element(wins);
  if (std::ranges::count(wins, *most) > 1) return std::nullopt;
  return most - wins.begin();
}

Match playMatch(std::vector<const Entrant*> entrants, Stage stage, Detail detail) {
  Match match{std::move(entrants), stage};
  std::vector<ScriptRunner> runners;
  runners.reserve(match.entrants.size());
  for (const Entrant* entrant : match.entrants) runners.emplace_back(*entrant);
  for (std::size_t rotation = 0; rotation < runners.size(); ++rotation)
    match.bouts.push_back(BoutPlayer(match, rotation).play(runners, detail));
  return match;
}

}  // namespace ff
