#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "vm/arena/Turn.h"

namespace ff::arena {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(const Tile& tile, std::ostream* out) {
  *out << '(' << tile.x << ',' << tile.y << ')';
}

/// A position that is set up by hand. Seat 0 acts first, and the others are too tired to block.
struct Ring {
  static constexpr Word kOffGuard = -100;

  struct Placed {
    Character character;
    Tile tile;
  };

  Ring(Stage stage, const std::vector<Placed>& fighters) : bout(startBout(stage, kNoTurnLimit)) {
    for (const auto& [character, tile] : fighters) {
      const Word sp = bout.fighters.size() == 0 ? 0 : kOffGuard;
      bout.fighters.add({character, tile, startingHpOf(character), sp});
    }
  }

  Fighter& operator[](Word seat) { return bout.fighters[seat]; }

  Turn play(Action action, Direction aim = Direction::None, Direction target = Direction::None) {
    bout.order = {action, aim, target};
    return takeTurn(bout);
  }

  void addBolt(Tile tile, Direction heading, Word caster = 0) {
    bout.bolts.add({tile, heading, caster});
  }

  std::vector<Tile> boltTiles() const {
    std::vector<Tile> tiles;
    for (const Bolt& bolt : bout.bolts) tiles.push_back(bolt.tile);
    return tiles;
  }

  Bout bout;
};

constexpr Tile at(Word x, Word y) { return {x, y}; }

using Tiles = std::vector<Tile>;

// The enums share the name `None`, so their members are brought in one by one.
using Action::Wait, Action::Move, Action::Step, Action::Dash, Action::Push, Action::Attack,
    Action::Cast, Action::Stasis;
using Character::Lancer, Character::Pest, Character::Sin, Character::Patience, Character::Goat,
    Character::Dummy;
using Direction::Up, Direction::Right, Direction::Down, Direction::Left, Direction::Any,
    Direction::Toward, Direction::Away;
using Stage::Dojo, Stage::Duel, Stage::Temple, Stage::Roof, Stage::Training, Stage::Garden,
    Stage::Wood, Stage::Large;

}  // namespace ff::arena
