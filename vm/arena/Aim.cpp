#include "vm/arena/Aim.h"

#include <cstdlib>

#include "vm/arena/Sight.h"

namespace ff::arena {
namespace {

/// The first free direction in compass order, leaving out `across` and its opposite.
Direction firstFreeDirection(const Bout& bout, Tile from, Direction across = Direction::None) {
  for (const Direction direction : kCompass) {
    if (direction != across && direction != opposite(across) && bout.isFree(from.next(direction)))
      return direction;
  }
  return Direction::None;
}

Direction sidestep(const Bout& bout, Tile from, Direction target) {
  return target == Direction::None ? Direction::None : firstFreeDirection(bout, from, target);
}

Direction walkDirection(const Order& order, const Bout& bout, Tile from) {
  if (order.aim == Direction::Any) return firstFreeDirection(bout, from);
  const Direction back = opposite(order.target);
  return bout.isFree(from.next(back)) ? back : sidestep(bout, from, order.target);
}

Direction strikeDirection(const Order& order, const Bout& bout, Word seat) {
  if (order.aim == Direction::Away) return opposite(order.target);
  for (const Sighting& seen : look(bout, seat)) {
    if (seen.kind == Kind::Fighter) return seen.direction;
  }
  return firstFreeDirection(bout, bout.fighters[seat].tile);
}

Word distanceBetween(Tile a, Tile b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

std::optional<Tile> nearestEnemyOf(const Fighter& fighter, const Bout& bout) {
  std::optional<Tile> nearest;
  for (const Fighter& enemy : bout.fighters) {
    if (&enemy == &fighter || !enemy.isAlive()) continue;
    if (!nearest ||
        distanceBetween(fighter.tile, enemy.tile) < distanceBetween(fighter.tile, *nearest))
      nearest = enemy.tile;
  }
  return nearest;
}

}  // namespace

Direction directionOf(const Order& order, const Bout& bout, Word seat) {
  const Fighter& fighter = bout.fighters[seat];
  const bool isUndirected =
      order.action == Action::Wait ||
      (order.action == Action::Cast && !castNeedsDirection(fighter.character));
  if (isUndirected) return Direction::None;
  if (order.action == Action::Step) return sidestep(bout, fighter.tile, order.target);
  if (order.aim == Direction::Toward) return order.target;
  if (order.aim != Direction::Any && order.aim != Direction::Away) return order.aim;
  const bool isWalk = order.action == Action::Move || order.action == Action::Dash;
  return isWalk ? walkDirection(order, bout, fighter.tile) : strikeDirection(order, bout, seat);
}

std::optional<Landing> landingOf(const Bout& bout, Word seat) {
  const Tile from = bout.fighters[seat].tile;
  const std::optional<Tile> enemy = nearestEnemyOf(bout.fighters[seat], bout);
  if (!enemy) return std::nullopt;
  std::optional<Landing> best;
  for (const Direction side : kCompass) {
    const Tile tile = enemy->next(side);
    if (tile != from && !bout.isFree(tile)) continue;
    if (!best || distanceBetween(from, tile) < distanceBetween(from, best->tile))
      best = {tile, opposite(side)};
  }
  return best;
}

}  // namespace ff::arena
