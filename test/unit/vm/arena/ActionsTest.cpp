#include "test/unit/vm/arena/Ring.h"

namespace ff::arena {
namespace {

TEST(Move, GoesOneTileIfItIsFree) {
  Ring ring(Garden, {{Dummy, {0, 0}}, {Dummy, {0, 2}}});
  Tiles path;
  // Into the edge, a free tile, a blocker and a fighter.
  for (const Direction way : {Left, Up, Right, Up}) path.push_back(ring.play(Move, way).tiles[0]);
  EXPECT_EQ(path, (Tiles{{0, 0}, {0, 1}, {0, 1}, {0, 1}}));
}

TEST(Move, SetsTheHeadingEvenIfItGoesNowhere) {
  Ring ring(Dojo, {{Dummy, {0, 0}}, {Dummy, {4, 4}}});
  ring.play(Move, Left);
  EXPECT_EQ(ring[0].heading, Left);
  ring.play(Move, Toward);
  ring.play(Wait);
  EXPECT_EQ(ring[0].heading, Left);
}

Direction wayOf(Action action, Direction aim, Tile from, Tile enemy, Direction target) {
  return Ring(Dojo, {{Dummy, from}, {Dummy, enemy}}).play(action, aim, target).direction;
}

TEST(Directions, TowardIsAlongTheLineToTheTarget) {
  for (const Action action : {Move, Dash, Attack, Push, Cast}) {
    EXPECT_EQ(wayOf(action, Toward, {2, 2}, {0, 2}, Left), Left);
    EXPECT_EQ(wayOf(action, Toward, {2, 2}, {0, 2}, Direction::None), Direction::None);
  }
}

TEST(Directions, AwayIsASidestepForAWalkerWithItsBackToTheWall) {
  EXPECT_EQ(wayOf(Move, Away, {2, 1}, {2, 4}, Up), Down);
  EXPECT_EQ(wayOf(Move, Away, {2, 0}, {2, 4}, Up), Right);
  EXPECT_EQ(wayOf(Dash, Away, {4, 0}, {4, 4}, Up), Left);
  EXPECT_EQ(wayOf(Attack, Away, {2, 0}, {2, 4}, Up), Down);
  EXPECT_EQ(wayOf(Move, Away, {2, 1}, {2, 4}, Direction::None), Direction::None);
}

TEST(Directions, AnyIsTheFirstFreeWayOrForABlowTheFirstEnemySeen) {
  EXPECT_EQ(wayOf(Move, Any, {2, 2}, {0, 2}, Left), Up);
  EXPECT_EQ(wayOf(Dash, Any, {4, 4}, {0, 2}, Direction::None), Down);
  EXPECT_EQ(wayOf(Attack, Any, {2, 2}, {0, 2}, Direction::None), Left);
  EXPECT_EQ(wayOf(Push, Any, {2, 4}, {0, 2}, Direction::None), Right);
}

TEST(Directions, ThereIsNoneForAFighterWhoIsShutIn) {
  Ring ring(Roof, {{Dummy, {0, 0}}, {Dummy, {0, 1}}, {Dummy, {1, 0}}});
  EXPECT_EQ(ring.play(Move, Any).direction, Direction::None);
  EXPECT_EQ(ring.play(Move, Away, Up).direction, Direction::None);
}

TEST(Step, GoesAtRightAnglesToItsTarget) {
  EXPECT_EQ(wayOf(Step, Direction::None, {2, 2}, {2, 4}, Up), Right);
  EXPECT_EQ(wayOf(Step, Direction::None, {2, 2}, {0, 2}, Left), Up);
  EXPECT_EQ(wayOf(Step, Direction::None, {2, 2}, {0, 2}, Direction::None), Direction::None);
  Ring ring(Dojo, {{Dummy, {2, 4}}, {Dummy, {0, 4}}});
  ring.play(Step, Direction::None, Left);
  EXPECT_EQ(ring[0].tile, at(2, 3));
}

TEST(Dash, SlidesAsFarAsItCanAndHurtsNobody) {
  Ring ring(Duel, {{Dummy, {1, 0}}, {Sin, {1, 6}}});
  ring.play(Dash, Up);
  EXPECT_EQ(ring[0].tile, at(1, 5));
  EXPECT_EQ(ring[1].hp, 3);
}

TEST(Dash, StopsOnABolt) {
  Ring ring(Duel, {{Dummy, {1, 0}}, {Sin, {1, 6}}});
  ring.addBolt({1, 3}, Right);
  ring.play(Dash, Up);
  EXPECT_EQ(ring[0].tile, at(2, 3));
  EXPECT_EQ(ring[0].hp, 2);
}

TEST(Push, SlidesAFighterIntoStasisAndCannotBeBlocked) {
  Ring ring(Dojo, {{Dummy, {2, 0}}, {Sin, {2, 1}}});
  ring[1].sp = 0;
  EXPECT_FALSE(ring.play(Push, Up).wasBlocked);
  EXPECT_EQ(ring[1].tile, at(2, 4));
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(ring[1].isInStasis, 1);
}

TEST(Push, StunsEvenAFighterWhoCannotMove) {
  Ring ring(Dojo, {{Dummy, {2, 3}}, {Sin, {2, 4}}});
  ring.play(Push, Up);
  EXPECT_EQ(ring[1].tile, at(2, 4));
  EXPECT_EQ(ring[1].isInStasis, 1);
}

TEST(Push, SlidesACrate) {
  Ring ring(Wood, {{Dummy, {1, 1}}, {Sin, {4, 4}}});
  ring.play(Push, Right);
  EXPECT_EQ(ring.bout.contentOf({2, 1}), Content::Free);
  EXPECT_EQ(ring.bout.contentOf({4, 1}), Content::Crate);
}

TEST(Attack, DealsOneAndKnocksBackIfThereIsRoom) {
  Ring ring(Dojo, {{Dummy, {2, 2}}, {Goat, {2, 3}}});
  ring.play(Attack, Up);
  EXPECT_EQ(ring[1].hp, 3);
  EXPECT_EQ(ring[1].tile, at(2, 4));
  EXPECT_EQ(ring[1].isInStasis, 0);
  ring.play(Attack, Up);
  EXPECT_EQ(ring[1].hp, 3) << "it reaches only a neighbour";
  ring.play(Move, Up);
  ring.play(Attack, Up);
  EXPECT_EQ(ring[1].hp, 2);
  EXPECT_EQ(ring[1].tile, at(2, 4));
}

TEST(Attack, BreaksACrateAndNotABlocker) {
  Ring wood(Wood, {{Dummy, {2, 0}}, {Sin, {4, 4}}});
  wood.play(Attack, Up);
  EXPECT_EQ(wood.bout.contentOf({2, 1}), Content::Free);
  Ring training(Training, {{Dummy, {2, 1}}, {Sin, {4, 4}}});
  training.play(Attack, Up);
  EXPECT_EQ(training.bout.contentOf({2, 2}), Content::Blocker);
}

Ring attackOn(Word sp, Word isInStasis = 0) {
  Ring ring(Dojo, {{Dummy, {2, 2}}, {Sin, {2, 3}}});
  ring[1].sp = sp;
  ring[1].isInStasis = isInStasis;
  const bool wasBlocked = ring.play(Attack, Up).wasBlocked;
  EXPECT_EQ(wasBlocked, ring[1].hp == 3);
  return ring;
}

TEST(Block, NeedsStaminaAtMostFourBelowTheAttackersBeforePaying) {
  EXPECT_EQ(attackOn(0)[1].hp, 3);
  EXPECT_EQ(attackOn(-4)[1].hp, 3);
  EXPECT_EQ(attackOn(-5)[1].hp, 2);
  EXPECT_EQ(attackOn(0, 1)[1].hp, 2);
}

TEST(Block, IsFreeAndThrowsTheAttackerBackIntoStasis) {
  Ring ring = attackOn(-4);
  EXPECT_EQ(ring[0].tile, at(2, 1));
  EXPECT_EQ(ring[0].isInStasis, 1);
  EXPECT_EQ(ring[1].tile, at(2, 3));
  EXPECT_EQ(ring[1].sp - ring[0].sp, 6);
}

}  // namespace
}  // namespace ff::arena
