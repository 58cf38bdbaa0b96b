#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

TEST_P(Opcodes, Roll) {
  options.seed = 42;
  book.emit(Opcode::Roll, 1, book.constant(1), book.constant(6));
  book.emit(Opcode::Roll, 2, book.constant(2), book.constant(6));
  EXPECT_EQ(results(2), (Words{5, 8}));
  EXPECT_EQ(transcript, ifNarrated({"1d6: 5 = 5", "2d6: 2 6 = 8"}));
}

TEST_P(Opcodes, RollTakesScriptedFaces) {
  options.dice = {3, 4};
  book.emit(Opcode::Roll, kResult, book.constant(2), book.constant(6));
  EXPECT_EQ(result(), 7);
  EXPECT_EQ(transcript, ifNarrated({"2d6: 3 4 = 7"}));
}

TEST_P(Opcodes, RollOfNothingIsASilentZero) {
  book.emitMoves(1, {9, 9, 9, 9});
  book.emit(Opcode::Roll, 1, book.constant(0), book.constant(6));
  book.emit(Opcode::Roll, 2, book.constant(-3), book.constant(6));
  book.emit(Opcode::Roll, 3, book.constant(2), book.constant(0));
  book.emit(Opcode::Roll, 4, book.constant(2), book.constant(-6));
  EXPECT_EQ(results(4), (Words{0, 0, 0, 0}));
  EXPECT_EQ(transcript, Strings());
}

TEST_P(Opcodes, RollStopsAtTheMostDice) {
  book.emit(Opcode::Roll, kResult, book.constant(kMaxDice), book.constant(1));
  EXPECT_EQ(result(), kMaxDice);
  book.emit(Opcode::Roll, kResult, book.constant(kMaxDice + 1), book.constant(1));
  EXPECT_EQ(error(), "a roll can have at most 10,000 dice, and this one has 10001");
}

TEST_P(Opcodes, RollStopsAtTheMostSides) {
  book.emit(Opcode::Roll, kResult, book.constant(3), book.constant(kMaxSides));
  EXPECT_EQ(play(), Signal::Finished);
  book.emit(Opcode::Roll, kResult, book.constant(3), book.constant(kMaxSides + 1));
  EXPECT_EQ(error(), "a die can have at most 1,000,000 sides, and this one has 1000001");
}

TEST_P(Opcodes, RollByRule) {
  options.dice = {2, 6, 1, 5};
  book.emit(Opcode::RollByRule, kResult, book.constant(4), book.constant(6), book.constant(3),
            DiceRule::KeepHighest);
  EXPECT_EQ(result(), 13);
  EXPECT_EQ(transcript, ifNarrated({"4d6kh3: 2 6 1 5 = 13"}));
}

TEST_P(Opcodes, Pick) {
  options.dice = {4};
  book.emit(Opcode::Pick, kResult, book.constant(5));
  EXPECT_EQ(result(), 4);
  EXPECT_EQ(transcript, ifNarrated({"pick 4 of 5"}));
}

TEST_P(Opcodes, PickFromMoreElementsThanADieHasSides) {
  options.dice = {kMaxSides + 1};
  book.emit(Opcode::Pick, kResult, book.constant(kMaxSides + 1));
  EXPECT_EQ(result(), kMaxSides + 1);
}

TEST_P(Opcodes, PickFromAnEmptyList) {
  book.emit(Opcode::Pick, kResult, book.constant(0));
  EXPECT_EQ(error(), "there is nothing to pick: the list is empty");
}

}  // namespace
}  // namespace ff::test
