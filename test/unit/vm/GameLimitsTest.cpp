#include "test/unit/harness/Playing.h"
#include "vm/Faults.h"

namespace ff::test {
namespace {

using enum Opcode;

TEST_P(GameLimits, AnEndlessLoopStops) {
  options.stepLimit = 1000;
  book.emit(Jump, 0);
  EXPECT_EQ(error(),
            "this looks like an endless loop: too many steps have run without reaching a menu");
}

TEST_P(GameLimits, NarrationDoesNotRenewTheSteps) {
  options.stepLimit = 1000;
  book.section("ring");
  book.emitProse(Say, "Round you go.");
  book.emit(Goto, 0);
  EXPECT_EQ(error(), fault::kEndlessLoop);
}

TEST_P(GameLimits, EachInstructionIsAStep) {
  book.emitMoves(1, {7, 8});
  options.stepLimit = 3;
  EXPECT_EQ(play(), Signal::Finished);
  options.stepLimit = 2;
  EXPECT_EQ(error(), fault::kEndlessLoop);
}

TEST_P(GameLimits, AnAnswerRenewsTheSteps) {
  options.stepLimit = 2;
  book.emit(AskNumber, kResult, book.constant(0), book.constant(1), book.constant(1));
  book.emit(Jump, 0);
  ASSERT_EQ(play(), Signal::AskNumber);
  for (int round = 0; round < 10; ++round) {
    ASSERT_TRUE(game().answer(1));
    ASSERT_EQ(resume(), Signal::AskNumber);
  }
}

TEST_P(GameLimits, WorkInBulkCountsAsManySteps) {
  constexpr Word kLength = 16'000;
  options.stepLimit = 100;
  book.slotCount = kLength + 2;
  const auto list = book.constant(1);
  const auto longText = book.text(std::string(kLength, 'a'));
  const auto expectStopped = [&](Opcode opcode, auto... operands) {
    book.code.clear();
    book.emitMoves(1, {kLength});
    book.emit(opcode, operands...);
    EXPECT_EQ(error(), fault::kEndlessLoop) << infoOf(opcode).name();
  };
  expectStopped(Clear, 0, kLength);
  expectStopped(Copy, 0, 1, kLength);
  expectStopped(EqualRuns, 0, 0, 1, kLength);
  expectStopped(Remove, list, book.constant(1), 1);
  expectStopped(Contains, 0, list, 1, 1);
  expectStopped(Sum, 0, list);
  expectStopped(Show, 0, longText, book.type({.kind = format::TypeKind::Text}));
  expectStopped(Join, 0, longText, longText);
  expectStopped(TextLength, 0, longText);
  expectStopped(Opcode::Roll, 0, book.constant(1000), book.constant(6));
}

TEST_P(GameLimits, CallsCannotNestWithoutEnd) {
  book.emit(Call, 0);
  EXPECT_EQ(error(), fault::kBadCode);
  EXPECT_EQ(game().state().calls.size(), kMaxCallDepth);
}

TEST_P(GameLimits, AMenuCannotGrowWithoutEnd) {
  book.emit(Offer, 0, book.constant(0), book.constant(1), book.constant(0));
  book.emit(Jump, 0);
  EXPECT_EQ(error(), "a menu can have at most 1,000,000 choices");
  EXPECT_EQ(game().state().menu.size(), kMaxMenuEntries);
}

TEST_P(GameLimits, AParagraphCannotGrowWithoutEnd) {
  options.stepLimit = 1000;
  const auto type = book.type({.kind = format::TypeKind::Text});
  book.emit(WriteValue, book.text(std::string(kMaxTextBytes, 'a')), type);
  book.emit(Jump, 0);
  EXPECT_EQ(error(), narrates() ? fault::kTooMuchInserted : fault::kEndlessLoop);
}

TEST_P(GameLimits, AnAnswerRenewsWhatMayBeTold) {
  book.emit(Goto, 0);
  book.section(std::string(kMaxToldBytes / 64, 'a'));
  book.emit(Add, kResult, kResult, book.constant(1));
  book.emit(JumpIfNotEqual, kResult, book.constant(60), "again");
  book.emit(AskText, 0, 0, 0);
  book.label("again");
  book.emit(Goto, 0);
  const Book loaded = book.load();
  Machine machine(loaded, {.stepLimit = 1000});
  const auto runOn = [&] {
    while (isNarration(narrates() ? machine.run() : machine.runTextFree())) {
    }
  };
  runOn();
  ASSERT_TRUE(machine.answer(""));
  runOn();
  EXPECT_EQ(machine.state().endMessage, narrates() ? fault::kTooMuchTold : fault::kEndlessLoop);
  // The book's own text makes room for one more than the limit's 64.
  if (narrates()) {
    EXPECT_EQ(machine.state().slots[kResult], 60 + 65);
  }
}

TEST_P(GameLimits, AGameCannotHoardTexts) {
  const auto half = book.text(std::string(kMaxTextBytes / 2, 'a'));
  book.emit(Move, 0, half);
  for (Assembler::Operand slot = 1; slot < book.slotCount; ++slot) {
    book.emit(Join, slot, slot - 1, book.text("b"));
  }
  EXPECT_EQ(error(), "the game's texts come to more than 16 MiB");
}

}  // namespace
}  // namespace ff::test
