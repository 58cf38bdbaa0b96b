#include "test/unit/vm/arena/Ring.h"
#include "vm/arena/Sight.h"

namespace ff::arena {
namespace {

/// From the top row down, with each seat's number on its spawn.
std::string pictureOf(Stage stage) {
  Bout bout = startBout(stage, 1);
  while (join(bout, Dummy)) {
  }
  std::string picture;
  for (Word y = bout.layout().height - 1; y >= 0; --y) {
    for (Word x = 0; x < bout.layout().width; ++x) {
      const std::optional<Word> seat = bout.seatAt({x, y});
      picture += seat ? static_cast<char>('0' + *seat)
                      : entryFor(bout.contentOf({x, y}), std::array{'?', '.', '#', '='});
    }
    if (y > 0) picture += ' ';
  }
  return picture;
}

TEST(Stages, HaveTheirSizesSpawnsAndContents) {
  EXPECT_EQ(pictureOf(Dojo), "..0.. ..... ..... ..... ..1..");
  EXPECT_EQ(pictureOf(Duel), ".1. ... ... ... ... ... .0.");
  EXPECT_EQ(pictureOf(Temple), ".1. ... ... ... .0.");
  EXPECT_EQ(pictureOf(Roof), "3...1 ..... ..... ..... 0...2");
  EXPECT_EQ(pictureOf(Training), "3...1 ..... ..#.. ..... 0...2");
  EXPECT_EQ(pictureOf(Garden), "3...1 ...#. ..... .#... 0...2");
  EXPECT_EQ(pictureOf(Wood), "3...1 ..=.. .=.=. ..=.. 0...2");
  EXPECT_EQ(pictureOf(Large), "..1.. ..... ..... 2...3 ..... ..... ..0..");
}

TEST(Stages, EndAtTheirEdges) {
  const Bout bout = startBout(Duel, 1);
  for (const Tile tile : {at(-1, 0), at(0, -1), at(3, 0), at(0, 7)})
    EXPECT_EQ(bout.contentOf(tile), Content::OffGrid);
}

TEST(Fighters, StartWithTheirHpAndNoStaminaSpent) {
  std::vector<Word> hp;
  for (const Character character : kCharacters) {
    Bout bout = startBout(Dojo, 1);
    join(bout, character);
    hp.push_back(bout.fighters[0].hp);
    EXPECT_EQ(bout.fighters[0].sp, 0);
  }
  EXPECT_EQ(hp, (std::vector{4, 3, 3, 3, 4, 3}));
}

constexpr Character kNobody = Character::None;

TEST(Sight, RunsAlongStraightLinesWithNoLimit) {
  Ring ring(Large, {{Pest, {2, 0}}, {Sin, {2, 6}}, {Goat, {3, 1}}});
  EXPECT_EQ(look(ring.bout, 0), (Sightings{{Kind::Fighter, Sin, 6, Up}}));
}

TEST(Sight, StopsAtTheFirstTileThatIsNotFree) {
  Ring fighters(Roof, {{Pest, {0, 0}}, {Sin, {0, 2}}, {Goat, {0, 4}}});
  EXPECT_EQ(look(fighters.bout, 0), (Sightings{{Kind::Fighter, Sin, 2, Up}}));
  Ring crate(Wood, {{Pest, {2, 0}}, {Sin, {2, 2}}});
  EXPECT_EQ(look(crate.bout, 0), (Sightings{{Kind::Object, kNobody, 1, Up}}));
  Ring blocker(Training, {{Pest, {2, 0}}, {Sin, {2, 4}}});
  EXPECT_EQ(look(blocker.bout, 0), Sightings{});
}

TEST(Sight, PassesBoltsAndOverlooksItsOwn) {
  Ring ring(Dojo, {{Pest, {2, 0}}, {Pest, {2, 4}}});
  ring.addBolt({2, 1}, Up, 1);
  ring.addBolt({2, 3}, Down, 2);
  EXPECT_EQ(look(ring.bout, 0),
            (Sightings{{Kind::Projectile, kNobody, 3, Up, Toward}, {Kind::Fighter, Pest, 4, Up}}));
}

TEST(Sight, IsSortedByDistanceThenCompassThenAge) {
  Ring ring(Roof, {{Pest, {2, 2}}, {Sin, {1, 2}}, {Goat, {2, 4}}, {Dummy, {2, 1}}});
  ring.addBolt({4, 2}, Right);
  ring.addBolt({4, 2}, Left);
  EXPECT_EQ(look(ring.bout, 0), (Sightings{{Kind::Fighter, Dummy, 1, Down},
                                           {Kind::Fighter, Sin, 1, Left},
                                           {Kind::Fighter, Goat, 2, Up},
                                           {Kind::Projectile, kNobody, 2, Right, Away},
                                           {Kind::Projectile, kNobody, 2, Right, Toward}}));
}

TEST(Sight, TellsAHeadingOnlyAlongTheLine) {
  Ring ring(Dojo, {{Pest, {2, 0}}, {Sin, {2, 4}}});
  std::vector<Direction> seen;
  for (const Direction heading : {Direction::None, Up, Right, Down}) {
    ring[1].heading = heading;
    seen.push_back(look(ring.bout, 0)[0].heading);
  }
  EXPECT_EQ(seen, (std::vector{Direction::None, Away, Direction::None, Toward}));
}

}  // namespace
}  // namespace ff::arena
