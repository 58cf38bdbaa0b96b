#include "compiler/tools/studio/jobs/Idleness.h"

#include <fmt/format.h>

#include "runtime/arena/Commentary.h"

namespace ff::studio {
namespace {

using arena::Action;

/// In the words that a script's conditions use.
std::string describeSighting(const arena::Sighting& seen) {
  std::string_view name = seen.kind == arena::Kind::Object ? "CRATE" : "BOLT";
  if (seen.kind == arena::Kind::Fighter) name = nameOf(seen.character);
  return fmt::format("a `{}` at distance {}, `{}`", name, seen.distance, nameOf(seen.direction));
}

std::string explainNoRule(const TurnRecord& turn) {
  std::vector<std::string> things;
  for (const arena::Sighting& seen : turn.sightings) things.push_back(describeSighting(seen));
  if (things.empty())
    return "It waits, because it sees nothing and has no `DEFAULT` rule for that.";
  return fmt::format("It waits, because no rule matches what it sees: {}.",
                     fmt::join(things, "; "));
}

std::string causeOfStasis(const Match& match, const BoutRecord& bout, std::size_t index) {
  const EntrantId victim = bout.turns[index].entrant;
  std::size_t cause = index - 1;
  while (cause > 0 && bout.turns[cause].entrant != victim &&
         bout.snapshotAfter(cause).fighters[victim].isInStasis)
    --cause;
  const TurnRecord& turn = bout.turns[cause];
  const std::string actor = labelOf(turn.entrant, match);
  const bool isGoat = match.entrants[turn.entrant]->character() == arena::Character::Goat;
  if (turn.entrant == victim) {
    if (turn.wasBlocked) return "its blow was blocked";
    const bool isHurt =
        turn.after.fighters[victim].hp < bout.snapshotAfter(cause).fighters[victim].hp;
    if (!isHurt) return "it waited three times in a row";
  } else if (turn.action == Action::Push) {
    return actor + " pushed it";
  } else if (turn.action == Action::Cast && isGoat) {
    return actor + " stomped on it";
  }
  return "a bolt hit it";
}

}  // namespace

std::string explainIdleness(const Match& match, const BoutRecord& bout, std::size_t index) {
  const TurnRecord& turn = bout.turns[index];
  if (turn.action == Action::Stasis)
    return fmt::format("It loses this turn, because {}.", causeOfStasis(match, bout, index));
  if (turn.action == Action::Wait) {
    return turn.line == 0 ? explainNoRule(turn)
                          : fmt::format("It waits, because line {} tells it to.", turn.line);
  }
  const arena::Character character = match.entrants[turn.entrant]->character();
  const bool needsDirection = turn.action != Action::Cast || castNeedsDirection(character);
  if (needsDirection && turn.direction == arena::Direction::None)
    return "Nothing comes of it, because it has no target or no free way.";
  const bool isWalk =
      turn.action == Action::Move || turn.action == Action::Step || turn.action == Action::Dash;
  const bool stays = turn.after.fighters[turn.entrant].tile ==
                     bout.snapshotAfter(index).fighters[turn.entrant].tile;
  return isWalk && stays ? "It stays where it is, because that way is not free." : "";
}

}  // namespace ff::studio
