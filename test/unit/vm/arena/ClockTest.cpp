#include "test/unit/vm/arena/Ring.h"

namespace ff::arena {
namespace {

Ring fresh(Word entrants, Word turns = kNoTurnLimit) {
  Ring ring(Roof, {});
  ring.bout.turnsLeft = turns;
  for (Word seat = 0; seat < entrants; ++seat) join(ring.bout, Dummy);
  return ring;
}

TEST(Clock, EachActionHasItsCostEvenIfNothingComesOfIt) {
  std::vector<Word> costs;
  for (const Action action : {Wait, Move, Step, Dash, Push, Attack, Cast}) {
    Ring ring = fresh(2);
    ring.play(action, Toward);
    costs.push_back(-ring[0].sp);
  }
  EXPECT_EQ(costs, (std::vector{2, 5, 5, 7, 8, 10, 20}));
}

TEST(Clock, TheHighestStaminaActs) {
  Ring ring = fresh(2);
  std::vector<Word> seats;
  // Seat 0 goes to -20, and seat 1 to -7, -14 and -21.
  for (const Action action : {Cast, Dash, Dash, Dash, Wait})
    seats.push_back(ring.play(action).seat);
  EXPECT_EQ(seats, (std::vector{0, 1, 1, 1, 0}));
}

TEST(Clock, ATieGoesToWhoeverActedLongestAgo) {
  Ring ring = fresh(3);
  std::vector<Word> seats;
  // All come to -10: seat 1 on turn 2, seat 2 on turn 3, and seat 0 only on turn 4.
  for (const Action action : {Move, Attack, Attack, Move, Move, Move, Move})
    seats.push_back(ring.play(action).seat);
  EXPECT_EQ(seats, (std::vector{0, 1, 2, 0, 1, 2, 0}));
}

TEST(Stasis, CostsTenAndTheTurn) {
  Ring ring = fresh(2);
  ring[0].isInStasis = 1;
  EXPECT_EQ(ring.play(Move, Up).action, Stasis);
  EXPECT_EQ(ring[0].tile, at(0, 0));
  EXPECT_EQ(ring[0].sp, -10);
  EXPECT_EQ(ring[0].isInStasis, 0);
}

TEST(Stasis, FollowsTheThirdWaitInARow) {
  Ring ring(Dojo, {{Dummy, {0, 0}}, {Dummy, {4, 4}}});
  std::vector<Action> turns;
  for (const Action action : {Wait, Wait, Move, Wait, Wait, Wait, Wait, Wait, Wait, Wait, Wait})
    turns.push_back(ring.play(action).action);
  EXPECT_EQ(turns,
            (std::vector{Wait, Wait, Move, Wait, Wait, Wait, Stasis, Wait, Wait, Wait, Stasis}));
}

TEST(Stasis, DoesNotStackAndOutlastsAHit) {
  Ring ring(Dojo, {{Dummy, {2, 3}}, {Goat, {2, 4}}});
  ring.play(Push, Up);
  ring.play(Push, Up);
  ring.play(Attack, Up);
  EXPECT_EQ(ring[1].isInStasis, 1);
  ring[0].sp = Ring::kOffGuard;
  EXPECT_EQ(ring.play(Wait).action, Stasis);
  EXPECT_EQ(ring.play(Wait).action, Wait);
}

TEST(Stasis, RestartsACycleOfActions) {
  Ring ring = fresh(2);
  ring[1].tile = {0, 1};
  ring.bout.order = {.cycle = {3, 1}};
  takeTurn(ring.bout);
  EXPECT_EQ(ring[0].cycle, (Cycle{3, 1}));
  ring.play(Push, Down);
  EXPECT_EQ(ring[0].cycle, Cycle{});
}

TEST(End, TheLastFighterAliveWins) {
  Ring ring(Roof, {{Dummy, {2, 2}}, {Sin, {2, 3}}, {Sin, {3, 2}}});
  ring[1].hp = ring[2].hp = 1;
  ring.play(Attack, Up);
  EXPECT_EQ(ring.bout.winner(), std::nullopt);
  EXPECT_TRUE(ring.bout.isFree({2, 3}));
  ring.play(Attack, Right);
  EXPECT_EQ(ring.bout.winner(), 0);
  EXPECT_EQ(ring.bout.nextSeat(), std::nullopt);
}

TEST(End, ItIsADrawIfNobodyIsLeft) {
  Ring ring(Dojo, {{Pest, {0, 0}}, {Pest, {4, 4}}});
  ring[0].hp = ring[1].hp = 1;
  ring.addBolt({1, 0}, Left);
  ring.addBolt({3, 4}, Right);
  ring.play(Wait);
  EXPECT_EQ(ring.bout.nextSeat(), std::nullopt);
  EXPECT_EQ(ring.bout.winner(), std::nullopt);
}

TEST(End, TheLimitCountsLostTurnsToo) {
  Ring ring = fresh(2, 2);
  ring[0].isInStasis = 1;
  ring.play(Wait);
  EXPECT_EQ(ring.bout.nextSeat(), 1);
  ring.play(Wait);
  EXPECT_EQ(ring.bout.nextSeat(), std::nullopt);
  EXPECT_EQ(ring.bout.winner(), std::nullopt);
}

TEST(Canonical, TheSamePositionIsTheSameWords) {
  Ring ring = fresh(2);
  const auto walkThereAndBack = [&] {
    for (const Direction way : {Up, Down, Down, Up}) ring.play(Move, way);
    return ring.bout;
  };
  const Bout once = walkThereAndBack();
  EXPECT_EQ(walkThereAndBack(), once);
  EXPECT_EQ(once.fighters[0].sp, 0);
}

TEST(Canonical, TheFallenLeaveNoTrace) {
  Ring ring(Roof, {{Dummy, {2, 2}}, {Pest, {2, 3}}, {Sin, {4, 4}}});
  ring[1].hp = 1;
  ring.addBolt({0, 0}, Up, 2);
  ring.play(Attack, Up);
  EXPECT_EQ(ring[1], Fighter{});
  EXPECT_EQ(ring.bout.bolts[0], (Bolt{{0, 1}, Up, 0}));
}

}  // namespace
}  // namespace ff::arena
