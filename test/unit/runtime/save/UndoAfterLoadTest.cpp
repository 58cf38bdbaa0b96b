#include <fmt/format.h>

#include "test/unit/compiler/analysis/solve/RandomBook.h"
#include "test/unit/runtime/save/Games.h"

namespace ff::test {
namespace {

/// A book whose `when`s watch the place, trigger each other, ask, and jump.
std::string bookOfWhens(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto anyOf = [&](std::initializer_list<const char*> forms) {
    const char* form = std::data(forms)[random() % forms.size()];
    return fmt::format(fmt::runtime(form), 1 + random() % 4);
  };
  std::string text = "~ stat gold = 0\n~ stat harm = 0\n";
  for (int count = 0; count < 4; ++count) {
    text += "~ when " + anyOf({"here != {}", "here == {}", "here > {}", "visits({}) % 2 == 1",
                               "harm % 3 == 1", "harm % 3 == 1", "harm % 2 == 1 and here != {}"});
    text += fmt::format("\n    ~ gold = (gold * 5 + {}) % 1000\n", count + 1);
    text += anyOf({"", "    -> 4\n", "    * Pay {}\n        ~ gold += 1d6\n"});
  }
  for (int section = 1; section <= 4; ++section) {
    text += fmt::format("== {}\nRoom {}.\n", section, section);
    if (section < 4) text += anyOf({"", "~ harm += 1d2\n", "~ if 1d2 == 1\n    -> {}\n"});
    text += "* Wait\n    ~ harm += 1\nWell?\n";
    text += anyOf({"* Left -> {}\n"});
    text += anyOf({"* Right -> {}\n"});
  }
  return text;
}

/// All the variables, and the dice that are to come.
std::string standingOf(Playthrough& game) {
  const Transcript scene = runSegment(game);
  const std::string save = game.save();
  const std::size_t dice = save.find("\"dice\":", save.find("\n\"question\":"));
  return scene.back() + save.substr(dice, save.find('\n', dice) - dice);
}

void expectLoadThenUndoIsUndo(const std::string& source, std::uint32_t seed) {
  SCOPED_TRACE(source);
  const Book book = compileSource(source).value();
  std::mt19937 random(seed);
  Playthrough original(book, {.seed = seed});
  for (runSegment(original); isAsking(original) && original.moves() < 16; runSegment(original))
    original.take(randomReply(original.machine(), random));

  Playthrough loaded = resumed(book, original.save());
  while (original.undo()) {
    ASSERT_TRUE(loaded.undo()) << original.moves();
    ASSERT_EQ(standingOf(loaded), standingOf(original)) << original.moves();
    // A `when` that has lost its state shows only in what comes next.
    const Reply reply = randomReply(original.machine(), random);
    ASSERT_TRUE(original.take(reply) && loaded.take(reply));
    ASSERT_EQ(standingOf(loaded), standingOf(original)) << original.moves();
    ASSERT_TRUE(original.undo() && loaded.undo());
  }
}

TEST(UndoAfterLoad, IsUndoInBooksFullOfWhens) {
  for (std::uint32_t seed = 1; seed <= 60; ++seed)
    expectLoadThenUndoIsUndo(bookOfWhens(seed), seed);
}

TEST(UndoAfterLoad, IsUndoInRandomBooks) {
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    if (compileSource(randomBook(seed))) expectLoadThenUndoIsUndo(randomBook(seed), seed);
  }
}

}  // namespace
}  // namespace ff::test
