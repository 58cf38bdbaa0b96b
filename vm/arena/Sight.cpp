#include "vm/arena/Sight.h"

namespace ff::arena {
namespace {

Direction headingAlong(Direction line, Direction heading) {
  if (heading == line) return Direction::Away;
  return heading == opposite(line) ? Direction::Toward : Direction::None;
}

/// Adds what is on one tile, and gives whether the line of sight goes on past it.
bool see(const Bout& bout, Word seat, Tile tile, Word distance, Direction line,
         Sightings& sightings) {
  const Content content = bout.contentOf(tile);
  if (content == Content::Crate) sightings.add({Kind::Object, Character::None, distance, line});
  if (content == Content::Fighter) {
    const Fighter& enemy = bout.fighters[bout.seatAt(tile).value_or(seat)];
    sightings.add(
        {Kind::Fighter, enemy.character, distance, line, headingAlong(line, enemy.heading)});
  }
  for (const Bolt& bolt : bout.bolts) {
    if (bolt.tile != tile || bolt.caster == seat + 1) continue;
    sightings.add(
        {Kind::Projectile, Character::None, distance, line, headingAlong(line, bolt.heading)});
  }
  return content == Content::Free;
}

}  // namespace

Sightings look(const Bout& bout, Word seat) {
  struct Ray {
    Direction line;
    Tile end;
    bool isOpen = true;
  };
  const Tile eye = bout.fighters[seat].tile;
  std::array<Ray, kCompass.size()> rays{};
  std::ranges::transform(kCompass, rays.begin(), [&](Direction line) { return Ray{line, eye}; });

  // All four lines of sight advance together, so that the nearest things are found first.
  Sightings sightings;
  for (Word distance = 1; distance < kLongestSide; ++distance) {
    for (Ray& ray : rays) {
      if (!ray.isOpen) continue;
      ray.end = ray.end.next(ray.line);
      ray.isOpen = see(bout, seat, ray.end, distance, ray.line, sightings);
    }
  }
  return sightings;
}

}  // namespace ff::arena
