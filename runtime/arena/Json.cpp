#include "runtime/arena/Json.h"

#include <nlohmann/json.hpp>
#include "runtime/support/JsonControls.h"

namespace ff {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json orNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

template <typename Items, typename Convert>
Json arrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

std::string lineOf(const Json& json) {
  return withControlsEscaped(json.dump(-1, ' ', false, Json::error_handler_t::replace)) + '\n';
}

Json withSnapshot(Json json, const ArenaSnapshot& snapshot, const Match& match) {
  auto entrant = match.entrants.begin();
  json["fighters"] = arrayOf(snapshot.fighters, [&](const ArenaSnapshot::Fighter& fighter) {
    return Json{{"name", nameOf((*entrant++)->character())},
                {"x", fighter.tile.x},
                {"y", fighter.tile.y},
                {"hp", fighter.hp},
                {"sp", fighter.sp},
                {"stasis", fighter.isInStasis}};
  });
  json["bolts"] = arrayOf(snapshot.bolts, [](const arena::Bolt& bolt) {
    return Json{{"x", bolt.tile.x}, {"y", bolt.tile.y}, {"direction", nameOf(bolt.heading)}};
  });
  json["crates"] = arrayOf(snapshot.crates,
                           [](arena::Tile crate) { return Json{{"x", crate.x}, {"y", crate.y}}; });
  return json;
}

Json describe(const TurnRecord& turn, const Match& match) {
  const bool isDirected = turn.direction != arena::Direction::None;
  return withSnapshot({{"entrant", turn.entrant},
                       {"action", nameOf(turn.action)},
                       {"line", turn.line != 0 ? Json(turn.line) : Json()},
                       {"direction", isDirected ? Json(nameOf(turn.direction)) : Json()},
                       {"blocked", turn.wasBlocked}},
                      turn.after, match);
}

Json describe(const BoutRecord& bout, const Match& match) {
  return {{"winner", orNull(bout.winner)},
          {"start", withSnapshot(Json::object(), bout.start, match)},
          {"turns",
           arrayOf(bout.turns, [&](const TurnRecord& turn) { return describe(turn, match); })}};
}

Json describe(const WinLossRecord& tally) {
  return {{"won", tally.won}, {"drawn", tally.drawn}, {"lost", tally.lost}};
}

}  // namespace

std::string jsonOf(const Match& match) {
  return lineOf({{"winner", orNull(match.winner())},
                 {"stage", nameOf(match.stage)},
                 {"bouts", arrayOf(match.bouts, [&](const BoutRecord& bout) {
                    return describe(bout, match);
                  })}});
}

std::string jsonOf(const League& league, std::span<const Entrant> entrants) {
  const auto row = [&](const Standing& standing) {
    const Entrant& entrant = entrants[standing.entrant];
    return Json{{"entrant", standing.entrant},
                {"script", entrant.name()},
                {"character", nameOf(entrant.character())},
                {"points", standing.points()},
                {"matches", describe(standing.matches)},
                {"bouts", describe(standing.bouts)}};
  };
  return lineOf({{"table", arrayOf(league.table, row)}, {"turns", league.turns}});
}

}  // namespace ff
