#pragma once

#include "vm/arena/Bout.h"

namespace ff::arena {

/// One thing, as a fighter sees it.
struct Sighting {
  Kind kind = Kind::None;
  /// `None` unless it is a fighter.
  Character character = Character::None;
  Word distance = 0;
  Direction direction = Direction::None;
  /// `Toward` or `Away`, if it heads along the line of sight.
  Direction heading = Direction::None;

  bool operator==(const Sighting&) const = default;
};

/// Each line of sight ends at one thing, and may hold bolts before it.
inline constexpr Word kMaxSightings = kCompass.size() + kMaxBolts;
using Sightings = FixedList<Sighting, kMaxSightings>;

/// Nearest first, then in compass order, then oldest first.
Sightings look(const Bout& bout, Word seat);

}  // namespace ff::arena
