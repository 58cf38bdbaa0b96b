#include "test/unit/harness/Playing.h"
#include "vm/Faults.h"

namespace ff::test {
namespace {

using enum Opcode;

/// Leaves 1 in the slots from 1 on if the jump is taken for less, for equal and for greater.
Assembler branching(Opcode jump) {
  Assembler book;
  for (const Word slot : {1, 2, 3}) {
    const std::string taken = "taken " + std::to_string(slot);
    book.emitMoves(slot, {1});
    book.emit(jump, book.constant(slot - 2), book.constant(0), taken.c_str());
    book.emitMoves(slot, {0});
    book.label(taken);
  }
  return book;
}

TEST_P(Opcodes, Jump) {
  book.emit(Jump, "past");
  book.emitMoves(1, {7});
  book.label("past");
  book.emitMoves(2, {8});
  EXPECT_EQ(results(2), (Words{0, 8}));
}

TEST_P(Opcodes, JumpIfEqual) {
  book = branching(JumpIfEqual);
  EXPECT_EQ(results(3), (Words{0, 1, 0}));
}

TEST_P(Opcodes, JumpIfNotEqual) {
  book = branching(JumpIfNotEqual);
  EXPECT_EQ(results(3), (Words{1, 0, 1}));
}

TEST_P(Opcodes, JumpIfLess) {
  book = branching(JumpIfLess);
  EXPECT_EQ(results(3), (Words{1, 0, 0}));
}

TEST_P(Opcodes, JumpIfLessEqual) {
  book = branching(JumpIfLessEqual);
  EXPECT_EQ(results(3), (Words{1, 1, 0}));
}

TEST_P(Opcodes, Call) {
  book.emit(Call, "add five");
  book.emit(Call, "add five");
  book.emitEnd();
  book.label("add five");
  book.emit(Add, kResult, kResult, book.constant(5));
  book.emit(Return);
  EXPECT_EQ(result(), 10);
}

TEST_P(Opcodes, Return) {
  book.emit(Call, "outer");
  book.emit(Subtract, kResult, kResult, book.constant(1));
  book.emitEnd();
  book.label("outer");
  book.emit(Call, "inner");
  book.emit(Multiply, kResult, kResult, book.constant(10));
  book.emit(Return);
  book.label("inner");
  book.emitMoves(kResult, {3});
  book.emit(Return);
  EXPECT_EQ(result(), 29);
}

TEST_P(Opcodes, ReturnWithoutACall) {
  book.emit(Return);
  EXPECT_EQ(error(), fault::kBadCode);
}

TEST_P(Opcodes, Goto) {
  book.emit(Goto, 1);
  book.section("gate");
  book.emitMoves(1, {7});
  book.section("cellar");
  book.emitMoves(2, {8});
  EXPECT_EQ(results(2), (Words{0, 8}));
  EXPECT_EQ(transcript, ifNarrated({"== cellar"}));
}

TEST_P(Opcodes, GotoAbandonsCallsAndMenus) {
  book.emit(Offer, "leave", book.constant(0), book.constant(1), book.constant(0));
  book.emit(Call, "leave");
  book.label("leave");
  book.emit(Goto, 0);
  book.section("gate");
  EXPECT_EQ(play(), Signal::Finished);
  EXPECT_TRUE(game().state().calls.empty());
  EXPECT_TRUE(game().state().menu.empty());
}

TEST_P(Opcodes, GotoValue) {
  book.emit(GotoValue, book.constant(2));
  book.section("gate");
  book.emitMoves(1, {7});
  book.section("cellar");
  book.emitMoves(2, {8});
  EXPECT_EQ(results(2), (Words{0, 8}));
  EXPECT_EQ(transcript, ifNarrated({"== cellar"}));
}

TEST_P(Opcodes, GotoValueThatIsNoSection) {
  for (const Word value : {0, -1, 2}) {
    book = {};
    book.emit(GotoValue, book.constant(value));
    book.section("gate");
    EXPECT_EQ(error(), "this jump leads nowhere: its section is `none`") << value;
  }
}

TEST_P(Opcodes, CurrentSection) {
  book.section("gate");
  book.emitMoves(1, {9});
  book.emit(CurrentSection, 1);
  book.emit(Goto, 1);
  book.section("cellar");
  book.emit(CurrentSection, 2);
  EXPECT_EQ(results(2), (Words{0, 2}));
}

TEST_P(Opcodes, CurrentNumber) {
  book.emitMoves(1, {9});
  book.emit(CurrentNumber, 1);
  book.emit(Goto, 0);
  book.section("400", "", 400);
  book.emit(CurrentNumber, 2);
  EXPECT_EQ(results(2), (Words{0, 400}));
}

TEST_P(Opcodes, Finish) {
  for (const Outcome outcome : {Outcome::Win, Outcome::Lose, Outcome::End}) {
    book = {};
    book.emit(Finish, outcome, book.text("Home at last"));
    EXPECT_EQ(play(), Signal::Finished);
    EXPECT_EQ(game().state().outcome, outcome);
    EXPECT_EQ(game().state().endMessage, "Home at last");
  }
}

TEST_P(Opcodes, ApplySettings) {
  options.opening.settings = {{2, -5}, {3, "Ada"}, {2, 9}};
  book.emitMoves(1, {4, 4, 4});
  book.emit(ApplySettings);
  EXPECT_EQ(results(2), (Words{4, 9}));
  EXPECT_EQ(game().text(slot(3)), "Ada");
}

TEST_P(Opcodes, ApplySettingsRefusesATextThatIsTooLong) {
  options.opening.settings = {{kResult, std::string(kMaxTextBytes + 1, 'a')}};
  book.emit(ApplySettings);
  EXPECT_EQ(error(), fault::kTextTooLong);
}

TEST_P(Opcodes, Fail) {
  book.emit(Fail, book.text("there is no section 401"));
  EXPECT_EQ(error(), "there is no section 401");
}

}  // namespace
}  // namespace ff::test
