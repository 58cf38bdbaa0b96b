#include <limits>

#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

using enum Opcode;

constexpr Word kLeast = std::numeric_limits<Word>::min();
constexpr Word kGreatest = std::numeric_limits<Word>::max();

/// Code that leaves the result for each pair in the slots from 1 on.
Assembler applying(Opcode opcode, std::initializer_list<std::pair<Word, Word>> pairs) {
  Assembler book;
  Assembler::Operand slot = 1;
  for (const auto& [a, b] : pairs) book.emit(opcode, slot++, book.constant(a), book.constant(b));
  return book;
}

Assembler comparing(Opcode opcode) { return applying(opcode, {{-1, 2}, {2, 2}, {2, -1}}); }

std::string overflowTo(const std::string& result) {
  return "overflow: the result would be " + result +
         ", and a number must lie between -2147483648 and 2147483647";
}

TEST_P(Opcodes, Add) {
  book = applying(Add, {{2, -5}, {kGreatest - 1, 1}});
  EXPECT_EQ(results(2), (Words{-3, kGreatest}));
  book = applying(Add, {{kGreatest, 1}});
  EXPECT_EQ(error(), overflowTo("2147483648"));
}

TEST_P(Opcodes, Subtract) {
  book = applying(Subtract, {{2, 5}, {-1, kGreatest}});
  EXPECT_EQ(results(2), (Words{-3, kLeast}));
  book = applying(Subtract, {{kLeast, 1}});
  EXPECT_EQ(error(), overflowTo("-2147483649"));
}

TEST_P(Opcodes, Multiply) {
  book = applying(Multiply, {{3, -5}, {-65536, 32768}});
  EXPECT_EQ(results(2), (Words{-15, kLeast}));
  book = applying(Multiply, {{65536, 65536}});
  EXPECT_EQ(error(), overflowTo("4294967296"));
}

TEST_P(Opcodes, Divide) {
  book = applying(Divide, {{7, 2}, {-7, 2}, {7, -2}});
  EXPECT_EQ(results(3), (Words{3, -3, -3}));
  book = applying(Divide, {{7, 0}});
  EXPECT_EQ(error(), "division by zero");
  book = applying(Divide, {{kLeast, -1}});
  EXPECT_EQ(error(), overflowTo("2147483648"));
}

TEST_P(Opcodes, Remainder) {
  book = applying(Remainder, {{7, 4}, {-7, 4}, {7, -4}, {kLeast, -1}});
  EXPECT_EQ(results(4), (Words{3, -3, 3, 0}));
  book = applying(Remainder, {{7, 0}});
  EXPECT_EQ(error(), "division by zero");
}

TEST_P(Opcodes, Min) {
  book = comparing(Min);
  EXPECT_EQ(results(3), (Words{-1, 2, -1}));
}

TEST_P(Opcodes, Max) {
  book = comparing(Max);
  EXPECT_EQ(results(3), (Words{2, 2, 2}));
}

TEST_P(Opcodes, Equal) {
  book = comparing(Equal);
  EXPECT_EQ(results(3), (Words{0, 1, 0}));
}

TEST_P(Opcodes, NotEqual) {
  book = comparing(NotEqual);
  EXPECT_EQ(results(3), (Words{1, 0, 1}));
}

TEST_P(Opcodes, Less) {
  book = comparing(Less);
  EXPECT_EQ(results(3), (Words{1, 0, 0}));
}

TEST_P(Opcodes, LessEqual) {
  book = comparing(LessEqual);
  EXPECT_EQ(results(3), (Words{1, 1, 0}));
}

TEST_P(Opcodes, EqualRuns) {
  book.emitMoves(10, {4, 5, 6});
  book.emitMoves(20, {4, 5, 7});
  book.emit(EqualRuns, 1, 10, 20, 2);
  book.emit(EqualRuns, 2, 10, 20, 3);
  EXPECT_EQ(results(2), (Words{1, 0}));
}

}  // namespace
}  // namespace ff::test
