#include "test/unit/compiler/analysis/solve/RandomBook.h"
#include "test/unit/runtime/save/Games.h"

namespace ff::test {
namespace {

constexpr std::size_t kMostMoves = 60;

/// A game that nothing interrupts.
struct Original {
  Original(const Book& book, std::uint32_t seed, std::size_t mostMoves) {
    std::mt19937 random(seed);
    Playthrough game(book, {.seed = seed});
    segments.push_back(runSegment(game));
    while (isAsking(game) && replies.size() < mostMoves) {
      replies.push_back(randomReply(game.machine(), random));
      EXPECT_TRUE(game.take(replies.back()));
      segments.push_back(runSegment(game));
    }
  }

  /// One more than there are replies.
  std::vector<Transcript> segments;
  std::vector<Reply> replies;
};

/// A game that is taken up again names its section first. After an edit, it may start there.
void expectRetelling(Transcript retold, const Transcript& segment) {
  const bool hasHeading = retold.front().starts_with(R"({"event":"section")");
  if (hasHeading && retold.size() > segment.size()) retold.erase(retold.begin());
  ASSERT_LE(retold.size(), segment.size());
  EXPECT_EQ(retold, Transcript(segment.end() - std::ssize(retold), segment.end()));
}

/// Each save is made by a game that was itself resumed, from the two editions in turn.
void expectSameGameAcrossSaves(const Book& book, const Book& other, std::uint32_t seed) {
  const Original original(book, seed, kMostMoves);
  Playthrough game(book, {.seed = seed});
  runSegment(game);
  for (std::size_t move = 0; move < original.replies.size(); ++move) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", move " + std::to_string(move));
    const std::string save = game.save();
    // Set-up's dice are not those of the other edition, which rolls one more.
    const bool isInSetUp = game.machine().section() == nullptr;
    game = resumed(move % 2 == 0 && !isInSetUp ? other : book, save);
    ASSERT_EQ(game.notices(), Transcript()) << save;
    ASSERT_EQ(game.moves(), move);
    expectRetelling(runSegment(game), original.segments[move]);
    ASSERT_TRUE(game.take(original.replies[move]));
    ASSERT_EQ(runSegment(game), original.segments[move + 1]) << save;
  }
}

class EveryExample : public testing::TestWithParam<const char*> {
 protected:
  static constexpr std::uint32_t kGames = 3;
  const Book book_ = compileExample(GetParam());
};

TEST_P(EveryExample, IsTheSameGameIfSavedAndLoadedAtEveryMenu) {
  for (std::uint32_t seed = 1; seed <= kGames; ++seed)
    expectSameGameAcrossSaves(book_, book_, seed);
}

TEST_P(EveryExample, IsTheSameGameIfEditedAtEveryMenu) {
  const Book edited = compileExample(GetParam(), kEdit);
  ASSERT_NE(edited.checksum(), book_.checksum());
  for (std::uint32_t seed = 1; seed <= kGames; ++seed)
    expectSameGameAcrossSaves(book_, edited, seed);
}

TEST_P(EveryExample, RollsTheSameDiceAfterAnyUndoing) {
  const Original original(book_, 4, kMostMoves);
  std::mt19937 random(4);
  Playthrough game(book_, {.seed = 4});
  runSegment(game);
  while (game.moves() < original.replies.size()) {
    ASSERT_TRUE(game.take(original.replies[game.moves()]));
    ASSERT_EQ(runSegment(game), original.segments[game.moves()]);
    while (random() % 4 == 0 && game.undo())
      expectRetelling(runSegment(game), original.segments[game.moves()]);
  }
  for (std::size_t move = original.replies.size(); move-- > 0;) {
    ASSERT_TRUE(game.undo());
    expectRetelling(runSegment(game), original.segments[move]);
  }
  EXPECT_FALSE(game.undo());
}

TEST_P(EveryExample, CanBeUndonePastWhereItWasLoaded) {
  const Original original(book_, 5, 25);
  Playthrough game(book_, {.seed = 5});
  for (const Reply& reply : original.replies) {
    runSegment(game);
    game.take(reply);
  }
  game = resumed(book_, game.save());
  for (std::size_t move = original.replies.size(); move-- > 0;) {
    ASSERT_TRUE(game.undo()) << move;
    expectRetelling(runSegment(game), original.segments[move]);
  }
}

INSTANTIATE_TEST_SUITE_P(Saves, EveryExample,
                         testing::Values("examples/short-weight/book.ff",
                                         "examples/out-of-season/book.ff",
                                         "examples/toll-ring/book.ff",
                                         "examples/tucking-in/book.ff", "examples/duel.ff",
                                         "test/lit/compatibility/Inputs/format1.ff"));

TEST(Saves, RandomBooksAreTheSameGameIfEditedAtEveryMenu) {
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(randomBook(seed));
    const std::optional<Book> book = compileSource(randomBook(seed));
    ASSERT_TRUE(book.has_value());
    expectSameGameAcrossSaves(*book, compileSource(kEdit + randomBook(seed)).value(), seed);
  }
}

}  // namespace
}  // namespace ff::test
