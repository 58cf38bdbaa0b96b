#include <bit>
#include <limits>

#include "test/unit/harness/Property.h"
#include "test/unit/vm/arena/Ring.h"
#include "vm/arena/Instructions.h"

namespace ff::arena {
namespace {

using test::anyFrom;
using Words = std::array<Word, kBoutWords>;

template <typename Term>
Term anyTerm(Term first, Term last) {
  return static_cast<Term>(anyFrom(static_cast<Word>(first), static_cast<Word>(last)));
}

Bout anyStart() {
  Bout bout = startBout(anyTerm(Dojo, Large), kNoTurnLimit);
  for (int entrants = anyFrom(2, 4); entrants > 0; --entrants) join(bout, anyTerm(Lancer, Dummy));
  return bout;
}

void playAnyTurn(Bout& bout) {
  bout.order = {anyTerm(Wait, Cast), anyTerm(Up, Away), anyTerm(Direction::None, Left)};
  takeTurn(bout);
}

TEST(Soundness, PlayKeepsABoutCanonicalWithOneThingOnEachTile) {
  test::expectProperty(
      [] {
        Bout bout = anyStart();
        for (int turn = 0; turn < 60 && bout.nextSeat(); ++turn) {
          playAnyTurn(bout);
          RC_ASSERT(isValid(bout));
          Bout tidied = bout;
          makeCanonical(tidied);
          RC_ASSERT(tidied == bout);
          for (const Bolt& bolt : bout.bolts) RC_ASSERT(bout.isFree(bolt.tile));
          for (Word seat = 0; seat < bout.fighters.size(); ++seat) {
            Bout without = bout;
            without.fighters[seat] = {};
            RC_ASSERT(!bout.fighters[seat].isAlive() || without.isFree(bout.fighters[seat].tile));
          }
        }
      },
      60);
}

TEST(Soundness, AnyWordsAreRefusedOrPlayOnSoundly) {
  constexpr Word kMost = std::numeric_limits<Word>::max();
  int played = 0;
  int refused = 0;
  test::expectProperty([&] {
    Bout bout = anyStart();
    for (int turns = anyFrom(0, 8); turns > 0; --turns) playAnyTurn(bout);
    auto words = std::bit_cast<Words>(bout);
    for (int changes = anyFrom(1, 3); changes > 0; --changes)
      words.at(anyFrom(0, kBoutWords - 1)) =
          *rc::gen::element(-kMost - 1, -1, 0, 1, 2, 4, 7, 8, kMost);
    Word wasBlocked = 0;
    Words result{};
    const bool isRefused = !instruction::takeTurn(wasBlocked, result.data(), words).empty();
    ++(isRefused ? refused : played);
    RC_ASSERT(isRefused || isValid(std::bit_cast<Bout>(result)));
    RC_ASSERT(instruction::lookAround(result.data(), words).empty() != isRefused);
  });
  EXPECT_GT(played, 20);
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace ff::arena
