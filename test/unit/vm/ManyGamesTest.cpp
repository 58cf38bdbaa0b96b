#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

using enum Opcode;

/// Goes round its second section for ever, adding a die's face to a text that it says.
Book ringBook() {
  Assembler code;
  const auto text = code.type({.kind = format::TypeKind::Text});
  code.emit(Goto, 1);
  code.section("unseen");
  code.emitEnd();
  code.section("ring");
  code.emit(Opcode::Roll, 1, code.constant(1), code.constant(6));
  code.emit(Show, 2, 1, Assembler::kInt);
  code.emit(Join, 3, 3, 2);
  code.emit(WriteValue, 3, text);
  code.emit(EndParagraph, Layout::Prose);
  code.emit(Goto, 1);
  return code.load();
}

TEST(ManyGames, ARestartedGameIsLikeANewOne) {
  const Book book = ringBook();
  for (std::int64_t steps = 30; steps < 50; ++steps) {
    Machine used(book, {.seed = 1, .dice = Words(99, 6), .stepLimit = steps});
    advance(used);
    used.restart(2);
    Machine fresh(book, {.seed = 2, .stepLimit = steps});
    EXPECT_EQ(advance(used), advance(fresh));
    EXPECT_EQ(used.state().slots, fresh.state().slots);
  }
}

TEST(ManyGames, MoreStepsAreLikeAHigherLimit) {
  const Book book = ringBook();
  Machine sliced(book, {.stepLimit = 1});
  EXPECT_FALSE(sliced.allowMoreSteps(1));
  for (std::int64_t steps = 1; steps < 200; steps += 3) {
    Machine whole(book, {.stepLimit = steps});
    ASSERT_EQ(whole.runTextFree(), Signal::Failed);
    ASSERT_EQ(sliced.runTextFree(), Signal::Failed);
    EXPECT_EQ(sliced.state().next, whole.state().next);
    EXPECT_EQ(sliced.state().slots, whole.state().slots);
    EXPECT_TRUE(sliced.allowMoreSteps(3));
  }
}

TEST(ManyGames, VisitsCountEachGameOnce) {
  const Book book = ringBook();
  VisitCounter visitCounter(2);
  // The first jump, and then two rounds of eight steps.
  Machine game(book, {.stepLimit = 17, .visitCounter = &visitCounter});
  game.runTextFree();
  game.restart(1);
  game.runTextFree();
  EXPECT_EQ(visitCounter.gamesThatEntered(0), 0);
  EXPECT_EQ(visitCounter.gamesThatEntered(1), 2);
  EXPECT_EQ(visitCounter.sectionsEntered(), 3);
}

}  // namespace
}  // namespace ff::test
