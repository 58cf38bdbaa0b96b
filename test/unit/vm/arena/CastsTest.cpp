#include "test/unit/vm/arena/Ring.h"

namespace ff::arena {
namespace {

/// The enemy is on guard, `distance` tiles up the middle of DUEL.
Ring castUpAt(Character caster, Word distance) {
  Ring ring(Duel, {{caster, {1, 0}}, {Goat, {1, distance}}});
  ring[0].hp = 2;
  ring[1].sp = 0;
  ring.play(Cast, Up);
  return ring;
}

TEST(Lunge, SlidesTwoAndStrikesThroughAGuard) {
  Ring ring = castUpAt(Lancer, 3);
  EXPECT_EQ(ring[0].tile, at(1, 2));
  EXPECT_EQ(ring[1].tile, at(1, 4));
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(castUpAt(Lancer, 1)[0].tile, at(1, 0));
  EXPECT_EQ(castUpAt(Lancer, 1)[1].hp, 3);
  EXPECT_EQ(castUpAt(Lancer, 4)[1].hp, 4);
}

TEST(Leech, ReachesTwoThroughAGuardAndHeals) {
  Ring ring = castUpAt(Sin, 2);
  EXPECT_EQ(ring[0].hp, 3);
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(ring[1].tile, at(1, 2));
  EXPECT_EQ(castUpAt(Sin, 3)[0].hp, 2);
  EXPECT_EQ(castUpAt(Sin, 3)[1].hp, 4);
}

TEST(Leech, HealsNoFurtherThanTheStart) {
  Ring ring(Dojo, {{Sin, {2, 0}}, {Goat, {2, 1}}});
  ring.play(Cast, Up);
  EXPECT_EQ(ring[0].hp, 3);
}

TEST(Leech, StopsAtACrateAndGainsNothingFromIt) {
  Ring ring(Wood, {{Sin, {2, 0}}, {Goat, {2, 2}}});
  ring[0].hp = 1;
  ring.play(Cast, Up);
  EXPECT_TRUE(ring.bout.isFree({2, 1}));
  EXPECT_EQ(ring[0].hp, 1);
  EXPECT_EQ(ring[1].hp, 4);
}

TEST(Tele, LandsOnTheNearSideAndDealsTwo) {
  Ring ring(Training, {{Patience, {2, 0}}, {Goat, {2, 4}}});
  EXPECT_EQ(ring.play(Cast, Down).direction, Up);
  EXPECT_EQ(ring[0].tile, at(2, 3));
  EXPECT_EQ(ring[0].heading, Up);
  EXPECT_EQ(ring[1].hp, 2);
  EXPECT_EQ(ring[1].tile, at(2, 4));
}

TEST(Tele, SettlesTiesBySeatAndThenByTheCompassFromTheEnemy) {
  // Both enemies are 2 away. Below and left of the first are both 1 away.
  Ring ring(Roof, {{Patience, {2, 2}}, {Goat, {3, 3}}, {Goat, {1, 1}}, {Goat, {0, 4}}});
  ring.play(Cast);
  EXPECT_EQ(ring[0].tile, at(3, 2));
  EXPECT_EQ(ring[1].hp, 2);
  EXPECT_EQ(ring[2].hp, 4);
}

TEST(Tele, MayStayOnHerOwnTile) {
  Ring ring(Dojo, {{Patience, {1, 2}}, {Goat, {2, 2}}});
  ring.play(Cast);
  EXPECT_EQ(ring[0].tile, at(1, 2));
  EXPECT_EQ(ring[1].hp, 2);
}

TEST(Tele, DoesNothingWithNowhereToLand) {
  Ring ring(Wood, {{Patience, {0, 0}}, {Goat, {2, 2}}});
  ring.play(Cast);
  EXPECT_EQ(ring[0].tile, at(0, 0));
  EXPECT_EQ(ring[1].hp, 4);
}

TEST(Tele, CanBeBlocked) {
  Ring ring = castUpAt(Patience, 6);
  EXPECT_EQ(ring[0].tile, at(1, 4));
  EXPECT_EQ(ring[0].isInStasis, 1);
  EXPECT_EQ(ring[1].hp, 4);
}

TEST(Stomp, HitsEveryNeighbourThroughItsGuard) {
  Ring ring(Wood, {{Goat, {1, 1}}, {Sin, {1, 0}}, {Sin, {0, 1}}, {Sin, {0, 0}}});
  ring[1].sp = 0;
  ring.play(Cast, Toward);
  EXPECT_TRUE(ring.bout.isFree({2, 1}) && ring.bout.isFree({1, 2}));
  EXPECT_EQ((std::vector{ring[1].hp, ring[2].hp, ring[3].hp}), (std::vector{2, 2, 3}));
  EXPECT_EQ(ring[1].isInStasis + ring[2].isInStasis, 2);
  EXPECT_EQ(ring[0].heading, Direction::None);
  EXPECT_EQ(castUpAt(Goat, 1)[1].tile, at(1, 2));
}

TEST(DummysCast, DoesNothing) {
  Ring ring = castUpAt(Dummy, 1);
  EXPECT_EQ(ring[1].hp, 4);
  EXPECT_EQ(ring[1].tile, at(1, 1));
  EXPECT_EQ(ring.boltTiles(), Tiles{});
}

TEST(Bolts, RestOnTheTurnOfTheirCastingAndThenMoveOnEveryTurn) {
  Ring ring = castUpAt(Pest, 4);
  EXPECT_EQ(ring.boltTiles(), (Tiles{{1, 1}}));
  ring.play(Wait);
  EXPECT_EQ(ring.boltTiles(), (Tiles{{1, 2}}));
}

TEST(Bolts, DealOneWithKnockbackAndStasisThroughAGuard) {
  Ring ring = castUpAt(Pest, 1);
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(ring[1].tile, at(1, 2));
  EXPECT_EQ(ring[1].isInStasis, 1);
  EXPECT_EQ(ring.boltTiles(), Tiles{});
}

TEST(Bolts, HitTheirCasterToo) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Sin, {4, 4}}});
  ring.play(Cast, Up);
  ring.play(Move, Up);
  EXPECT_EQ(ring[0].hp, 2);
  EXPECT_EQ(ring[0].tile, at(0, 2));
}

TEST(Bolts, VanishAtEdgesBlockersAndCrates) {
  Ring wood(Wood, {{Pest, {0, 0}}, {Sin, {4, 4}}});
  wood.addBolt({2, 0}, Up);
  wood.addBolt({4, 1}, Right);
  wood.play(Wait);
  EXPECT_EQ(wood.boltTiles(), Tiles{});
  EXPECT_TRUE(wood.bout.isFree({2, 1}));
  Ring training(Training, {{Pest, {2, 1}}, {Sin, {4, 4}}});
  training.play(Cast, Up);
  EXPECT_EQ(training.boltTiles(), Tiles{});
}

TEST(Bolts, PassThroughEachOther) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Sin, {4, 4}}});
  ring.addBolt({1, 2}, Right);
  ring.addBolt({3, 2}, Left);
  ring.play(Wait);
  ring.play(Wait);
  EXPECT_EQ(ring.boltTiles(), (Tiles{{3, 2}, {1, 2}}));
}

TEST(Bolts, AreSettledOldestFirst) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Goat, {2, 2}}});
  ring.addBolt({1, 2}, Right);
  ring.addBolt({2, 1}, Up);
  ring.play(Wait);
  EXPECT_EQ(ring[1].tile, at(3, 2));
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(ring.boltTiles(), (Tiles{{2, 2}}));
}

TEST(Bolts, CanKnockAFighterOntoAnOlderOne) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Goat, {2, 2}}});
  ring.addBolt({3, 1}, Up);
  ring.addBolt({1, 2}, Right);
  ring.play(Wait);
  EXPECT_EQ(ring[1].tile, at(3, 3));
  EXPECT_EQ(ring[1].hp, 2);
}

TEST(Bolts, ANewOneRestsEvenIfAnOlderOneHasJustVanished) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Goat, {4, 4}}});
  ring.addBolt({4, 4}, Left);
  ring.play(Cast, Up);
  EXPECT_EQ(ring.boltTiles(), (Tiles{{0, 1}}));
}

}  // namespace
}  // namespace ff::arena
