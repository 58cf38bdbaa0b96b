#include "test/unit/harness/Playing.h"
#include "vm/Faults.h"

namespace ff::test {
namespace {

using enum Opcode;

constexpr Assembler::Operand kPointer = 20;

TEST_P(Opcodes, Move) {
  book.emit(Move, 1, book.constant(-7));
  book.emit(Move, 3, 1);
  EXPECT_EQ(results(3), (Words{-7, 0, -7}));
}

TEST_P(Opcodes, Copy) {
  book.emitMoves(10, {4, 5, 6});
  book.emit(Copy, 1, 10, 2);
  book.emit(Copy, 4, 12, 1);
  EXPECT_EQ(results(5), (Words{4, 5, 0, 6, 0}));
}

TEST_P(Opcodes, CopyMayOverlap) {
  book.emitMoves(1, {4, 5, 6});
  book.emit(Copy, 2, 1, 3);
  EXPECT_EQ(results(4), (Words{4, 4, 5, 6}));
}

TEST_P(Opcodes, Clear) {
  book.emitMoves(1, {4, 5, 6, 7});
  book.emit(Clear, 2, 2);
  EXPECT_EQ(results(4), (Words{4, 0, 0, 7}));
}

TEST_P(Opcodes, PointTo) {
  book.emit(PointTo, kResult, 10, 3);
  EXPECT_EQ(result(), 10);
}

TEST_P(Opcodes, Load) {
  book.emitMoves(10, {4, 5, 6, 7});
  book.emit(PointTo, kPointer, 10, 4);
  book.emit(Load, kResult, kPointer, 1, 2);
  EXPECT_EQ(results(3), (Words{5, 6, 0}));
}

TEST_P(Opcodes, LoadStopsAtTheEndOfTheState) {
  book.emit(Load, kResult, book.constant(61), 1, 2);
  EXPECT_EQ(play(), Signal::Finished);
  book.emit(Load, kResult, book.constant(62), 1, 2);
  EXPECT_EQ(error(), fault::kBadCode);
}

TEST_P(Opcodes, Store) {
  book.emitMoves(10, {4, 5, 6});
  book.emit(PointTo, kPointer, kResult, 4);
  book.emit(Store, kPointer, 1, 10, 2);
  EXPECT_EQ(results(4), (Words{0, 4, 5, 0}));
}

TEST_P(Opcodes, StoreCannotReachTheConstants) {
  book.emit(Store, book.constant(63), 0, kResult, 1);
  EXPECT_EQ(play(), Signal::Finished);
  book.emit(Store, book.constant(63), 1, kResult, 1);
  EXPECT_EQ(error(), fault::kBadCode);
}

TEST_P(Opcodes, StoreRefusesANegativePointer) {
  book.emit(Store, book.constant(-1), 2, kResult, 1);
  EXPECT_EQ(error(), fault::kBadCode);
}

}  // namespace
}  // namespace ff::test
