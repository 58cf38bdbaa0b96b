#include <bit>

#include "test/unit/harness/Playing.h"
#include "vm/arena/Bout.h"
#include "vm/arena/Instructions.h"

namespace ff::test {
namespace {

using enum Opcode;
using arena::Action;
using arena::Character;
using arena::Direction;
using arena::kBoutWords;

constexpr Assembler::Operand kBout = 100;

Assembler::Operand term(Assembler& book, auto value) {
  return book.constant(static_cast<Word>(value));
}

/// A Pest at (2,4) and a Sin at (2,0) of DOJO.
arena::Bout opening() {
  arena::Bout bout = arena::startBout(arena::Stage::Dojo, 9);
  arena::join(bout, Character::Pest);
  arena::join(bout, Character::Sin);
  return bout;
}

Words wordsOf(const arena::Bout& bout) {
  const auto words = std::bit_cast<std::array<Word, kBoutWords>>(bout);
  return {words.begin(), words.end()};
}

void place(Assembler& book, const arena::Bout& bout) {
  book.slotCount = kBout + kBoutWords;
  book.emitMoves(kBout, wordsOf(bout));
}

TEST_P(Opcodes, StartBout) {
  place(book, opening());
  book.emit(StartBout, kBout, term(book, arena::Stage::Wood), book.constant(9), kBoutWords);
  play();
  // Its crates are on the tiles 7, 11, 13 and 17.
  EXPECT_EQ(slots(kBout, 5), (Words{7, 9, 128 + 2048 + 8192 + 131072, 0, 0}));
}

TEST_P(Opcodes, StartBoutRefusesAnUnknownStage) {
  place(book, {});
  book.emit(StartBout, kBout, book.constant(9), book.constant(9), kBoutWords);
  EXPECT_EQ(error(), arena::instruction::kInvalidBout);
}

TEST_P(Opcodes, JoinBout) {
  place(book, arena::startBout(arena::Stage::Dojo, 9));
  book.emit(JoinBout, kBout, kBout, term(book, Character::Pest), kBoutWords);
  book.emit(JoinBout, kBout, kBout, term(book, Character::Sin), kBoutWords);
  play();
  EXPECT_EQ(slots(kBout, kBoutWords), wordsOf(opening()));
  book.emit(JoinBout, kBout, kBout, term(book, Character::Sin), kBoutWords);
  EXPECT_EQ(error(), arena::instruction::kStageIsFull);
}

TEST_P(Opcodes, NextFighter) {
  arena::Bout bout = opening();
  bout.fighters[0].sp = -1;
  place(book, bout);
  book.emit(NextFighter, 1, kBout, kBoutWords);
  book.emitMoves(kBout + 1, {0});
  book.emitMoves(2, {-1});
  book.emit(NextFighter, 2, kBout, kBoutWords);
  EXPECT_EQ(results(2), (Words{2, 0}));
}

TEST_P(Opcodes, ContentAt) {
  place(book, opening());
  book.emit(ContentAt, 1, kBout, book.constant(2), book.constant(4), kBoutWords);
  book.emit(ContentAt, 2, kBout, book.constant(4), book.constant(2), kBoutWords);
  book.emit(ContentAt, 3, kBout, book.constant(5), book.constant(2), kBoutWords);
  EXPECT_EQ(results(3), (Words{4, 1, 0}));
}

TEST_P(Opcodes, LookAround) {
  place(book, opening());
  book.emit(LookAround, kBout, kBout, kBoutWords);
  play();
  // One thing: a fighter, Sin, 4 tiles down.
  Words expected = {1, 1, 3, 4, 3};
  expected.resize(kBoutWords);
  EXPECT_EQ(slots(kBout, kBoutWords), expected);
}

TEST_P(Opcodes, AimOrder) {
  arena::Bout bout = opening();
  bout.order = {Action::Move, Direction::Away, Direction::Down};
  place(book, bout);
  book.emit(AimOrder, kResult, kBout, kBoutWords);
  EXPECT_EQ(result(), static_cast<Word>(Direction::Right));
}

TEST_P(Opcodes, TakeTurn) {
  arena::Bout bout = opening();
  bout.fighters[0].tile = {2, 1};
  bout.order = {Action::Attack, Direction::Down};
  place(book, bout);
  book.emit(TakeTurn, kResult, kBout, kBout, kBoutWords);
  EXPECT_EQ(result(), 1);
  // Eight turns are left, and the Pest has been thrown back to (2,2) with 3 hp and -10 sp.
  EXPECT_EQ(slots(kBout + 1, 8), (Words{8, 0, 2, 2, 2, 2, 3, -10}));
}

TEST_P(Opcodes, TheArenaRefusesARunOfAnotherLength) {
  place(book, opening());
  book.emit(LookAround, kBout + kBoutWords - 1, kBout, 1);
  EXPECT_EQ(error(), arena::instruction::kInvalidBout);
}

}  // namespace
}  // namespace ff::test
