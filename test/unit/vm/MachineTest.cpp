#include "test/unit/harness/Playing.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

using enum Opcode;

/// Each turn rolls a die, adds its face to a text, says that text, and offers to go round again.
Book tallyBook() {
  Assembler code;
  const auto text = code.type({.kind = format::TypeKind::Text});
  code.emit(Goto, 0);
  code.section("turn");
  code.emit(Opcode::Roll, 1, code.constant(1), code.constant(6));
  code.emit(Show, 2, 1, Assembler::kInt);
  code.emit(Join, 3, 3, 2);
  code.emit(WriteValue, 3, text);
  code.emit(EndParagraph, Layout::Prose);
  code.emit(Offer, "again", code.constant(0), code.constant(1), code.constant(0));
  code.emit(Choose, 4);
  code.label("again");
  code.emit(Goto, 0);
  return code.load();
}

Strings takeTurns(Machine& game, int turns) {
  Strings transcript;
  for (int turn = 0; turn < turns; ++turn) {
    for (std::string& line : advance(game)) transcript.push_back(std::move(line));
    EXPECT_TRUE(game.choose(0));
  }
  return transcript;
}

TEST(Machine, ACopyIsASnapshot) {
  const Book book = tallyBook();
  std::optional<Machine> game(std::in_place, book, GameOptions{.dice = {1, 2, 3, 4}});
  takeTurns(*game, 2);
  Machine snapshot = *game;
  const Strings future = takeTurns(*game, 10);
  game.reset();

  EXPECT_EQ(future.at(2), "prose: 123");
  EXPECT_EQ(takeTurns(snapshot, 10), future);
}

TEST(Machine, TheSeedDecidesTheGame) {
  const Book book = tallyBook();
  const auto gameWith = [&](std::uint64_t seed) {
    Machine game(book, {.seed = seed});
    return takeTurns(game, 20);
  };
  EXPECT_EQ(gameWith(1), gameWith(1));
  EXPECT_NE(gameWith(1), gameWith(2));
}

TEST(Machine, AGameThatIsOverStaysOver) {
  for (const Signal end : {Signal::Finished, Signal::Failed}) {
    Assembler code;
    if (end == Signal::Failed) code.emit(Fail, code.constant(0));
    code.emitEnd();
    code.emitMoves(1, {7});
    code.emitEnd();
    const Book book = code.load();
    Machine game(book, {});
    EXPECT_EQ(game.run(), end);
    EXPECT_FALSE(game.choose(0));
    EXPECT_EQ(game.run(), end);
    EXPECT_EQ(game.runTextFree(), end);
    EXPECT_EQ(game.state().slots[1], 0);
  }
}

SourceLine lineOfError(const Book& book) {
  Machine game(book, {});
  EXPECT_EQ(game.run(), Signal::Failed);
  return game.currentLine();
}

TEST(Machine, AnErrorNamesItsLine) {
  Assembler code;
  code.line(11);
  code.emitMoves(1, {7});
  code.line(12);
  code.emit(Divide, 1, 1, 2);
  code.line(13);
  code.emitEnd();
  const Book book = code.load();
  EXPECT_EQ(lineOfError(book).file, "book.ff");
  EXPECT_EQ(lineOfError(book).line, 12);
}

TEST(Machine, AnErrorInALibraryNamesTheLineThatCalledIt) {
  Assembler code;
  code.files.push_back({.name = "classic.ff", .isLibrary = true});
  code.line(11);
  code.emit(Call, "book procedure");
  code.label("book procedure");
  code.line(12);
  code.emit(Call, "library procedure");
  code.label("library procedure");
  code.line(40, 1);
  code.emit(Call, "library helper");
  code.label("library helper");
  code.line(41, 1);
  code.emit(Fail, code.constant(0));
  const Book book = code.load();
  EXPECT_EQ(lineOfError(book).file, "book.ff");
  EXPECT_EQ(lineOfError(book).line, 12);
}

Book anyRolls() {
  Assembler code;
  for (Assembler::Operand slot = 1; slot <= 10; ++slot) {
    const auto count = code.constant(*rc::gen::element(-1, 0, 1, 2, 3, 4, 7, 2000, 2001));
    const auto sides = code.constant(*rc::gen::element(0, 2, 6, 20, kMaxSides));
    switch (anyFrom(0, 2)) {
      case 0: code.emit(Opcode::Roll, slot, count, sides); break;
      case 1: code.emit(RollByRule, slot, count, sides, code.constant(2), anyFrom(0, 5)); break;
      default: code.emit(Pick, slot, code.constant(anyFrom(1, 52)));
    }
  }
  code.emitEnd();
  return code.load();
}

TEST(Machine, BothModesRollTheSameDice) {
  expectProperty([](std::uint64_t seed) {
    const Book book = anyRolls();
    Machine narrated(book, {.seed = seed, .dice = Words(anyFrom(0, 5), 1)});
    Machine textFree = narrated;
    advance(narrated);

    RC_ASSERT(textFree.runTextFree() == Signal::Finished);
    RC_ASSERT(textFree.state().slots == narrated.state().slots);
    RC_ASSERT(textFree.state().dice.generator() == narrated.state().dice.generator());
    RC_ASSERT(textFree.state().stepsLeft == narrated.state().stepsLeft);
  });
}

}  // namespace
}  // namespace ff::test
