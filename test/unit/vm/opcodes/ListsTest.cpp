#include "test/unit/harness/Playing.h"
#include "vm/Faults.h"

namespace ff::test {
namespace {

using enum Opcode;

constexpr Word kList = 10;

TEST_P(Opcodes, Element) {
  book.emitMoves(kList, {3, 11, 12, 21, 22, 31, 32});
  book.emit(Element, 1, book.constant(kList), book.constant(1), 2);
  book.emit(Element, 2, book.constant(kList), book.constant(3), 2);
  EXPECT_EQ(results(2), (Words{kList + 1, kList + 5}));
}

TEST_P(Opcodes, ElementPastTheEnd) {
  book.emitMoves(kList, {2, 11, 21});
  book.emit(Element, kResult, book.constant(kList), book.constant(3), 1);
  EXPECT_EQ(error(), "there is no element 3 in a list of 2");
}

TEST_P(Opcodes, ElementZero) {
  book.emitMoves(kList, {2, 11, 21});
  book.emit(Element, kResult, book.constant(kList), book.constant(0), 1);
  EXPECT_EQ(error(), "there is no element 0 in a list of 2; lists count from 1");
}

TEST_P(Opcodes, Append) {
  book.emit(Append, 1, book.constant(kList), 2, 3);
  book.emit(Append, 2, book.constant(kList), 2, 3);
  EXPECT_EQ(results(2), (Words{kList + 1, kList + 4}));
  EXPECT_EQ(slot(kList), 2);
}

TEST_P(Opcodes, AppendToAFullList) {
  book.emitMoves(kList, {2, 11, 21});
  book.emit(Append, kResult, book.constant(kList), 2, 1);
  EXPECT_EQ(error(), "the list is full: it has room for 2");
  EXPECT_EQ(slot(kList), 2);
}

TEST_P(Opcodes, Remove) {
  book.emitMoves(kResult, {3, 11, 12, 21, 22, 31, 32, 99});
  book.emit(Remove, book.constant(kResult), book.constant(1), 2);
  EXPECT_EQ(results(8), (Words{2, 21, 22, 31, 32, 0, 0, 99}));
  book.emit(Remove, book.constant(kResult), book.constant(2), 2);
  EXPECT_EQ(results(8), (Words{1, 21, 22, 0, 0, 0, 0, 99}));
}

TEST_P(Opcodes, RemoveFromAnEmptyList) {
  book.emit(Remove, book.constant(kList), book.constant(1), 1);
  EXPECT_EQ(error(), "there is no element 1 in a list of 0");
}

TEST_P(Opcodes, Contains) {
  book.emitMoves(kList, {2, 11, 12, 21, 22, 31, 32});
  book.emit(Contains, 1, book.constant(kList), kList + 3, 2);  // The last element.
  book.emit(Contains, 2, book.constant(kList), kList + 2, 2);  // Halves of two elements.
  book.emit(Contains, 3, book.constant(kList), kList + 5, 2);  // Past the length.
  EXPECT_EQ(results(3), (Words{1, 0, 0}));
}

TEST_P(Opcodes, Sum) {
  book.emitMoves(kList, {3, 2'000'000'000, 2'000'000'000, -1'999'999'999, 99});
  book.emit(Sum, kResult, book.constant(kList));
  EXPECT_EQ(result(), 2'000'000'001);
}

TEST_P(Opcodes, SumOverflows) {
  book.emitMoves(kList, {2, 2'000'000'000, 2'000'000'000});
  book.emit(Sum, kResult, book.constant(kList));
  EXPECT_TRUE(error().starts_with("overflow: the result would be 4000000000,"));
}

TEST_P(Opcodes, ListsMustLieInTheState) {
  const auto expectRefused = [&](Word length, Opcode opcode, auto... operands) {
    book.code.clear();
    book.emitMoves(kList, {length});
    book.emit(opcode, operands...);
    EXPECT_EQ(error(), fault::kBadCode) << infoOf(opcode).name() << " with length " << length;
  };
  const auto list = book.constant(kList);
  const auto one = book.constant(1);
  for (const Word length : {-1, static_cast<Word>(book.slotCount) - kList}) {
    expectRefused(length, Element, kResult, list, one, 1);
    expectRefused(length, Append, kResult, list, 1000, 1);
    expectRefused(length, Remove, list, one, 1);
    expectRefused(length, Contains, kResult, list, one, 1);
    expectRefused(length, Sum, kResult, list);
  }
}

}  // namespace
}  // namespace ff::test
