#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

using enum Opcode;

void offer(Assembler& book, std::string_view label, const char* target, Word carried = 0,
           bool isEnabled = true) {
  book.emitProse(Write, label);
  book.emit(Offer, target, book.constant(0), book.constant(isEnabled ? 1 : 0),
            book.constant(carried));
}

Strings labelsOf(const Machine& game) {
  Strings labels;
  for (std::size_t index = 0; index < game.menu().size(); ++index) {
    if (!game.label(index).text().empty()) labels.emplace_back(game.label(index).text());
  }
  return labels;
}

TEST_P(Opcodes, Offer) {
  book.emitProse(Write, "Knock");
  book.emit(Offer, "next", book.text("knock"), book.constant(1), book.constant(0));
  offer(book, "Pay", "next", 0, false);
  book.emit(Choose, kResult);
  book.label("next");

  ASSERT_EQ(play(), Signal::Menu);
  ASSERT_EQ(game().menu().size(), 2);
  EXPECT_EQ(labelsOf(game()), ifNarrated({"Knock", "Pay"}));
  EXPECT_EQ(game().text(game().menu()[0].key), "knock");
  EXPECT_TRUE(game().menu()[0].isEnabled);
  EXPECT_FALSE(game().menu()[1].isEnabled);
}

TEST_P(Opcodes, OfferAction) {
  offer(book, "Leave", "leave");
  book.emitProse(Write, "Eat");
  book.emit(OfferAction, book.text("eat"), book.text("e"), book.constant(5));
  book.emit(Choose, 1);
  book.emitMoves(2, {7});
  book.label("leave");

  ASSERT_EQ(play(), Signal::Menu);
  EXPECT_EQ(labelsOf(game()), ifNarrated({"Leave", "Eat"}));
  EXPECT_EQ(game().text(game().menu()[1].key), "eat");
  EXPECT_EQ(game().text(game().menu()[1].secondKey), "e");
  ASSERT_TRUE(game().choose(1));
  EXPECT_EQ(resume(), Signal::Finished);
  EXPECT_EQ(slots(1, 2), (Words{5, 7}));
}

TEST_P(Opcodes, SkipIfNoChoice) {
  book.emit(SkipIfNoChoice, "empty");
  book.emitMoves(1, {7});
  book.label("empty");
  offer(book, "Leave", "offered");
  book.emit(SkipIfNoChoice, "offered");
  book.emitMoves(2, {8});
  book.label("offered");
  EXPECT_EQ(results(2), (Words{0, 8}));
}

TEST_P(Opcodes, SkipIfNoChoiceIgnoresTheCallersMenu) {
  offer(book, "Leave", "skipped");
  book.emit(Call, "procedure");
  book.label("procedure");
  book.emit(SkipIfNoChoice, "skipped");
  book.emitMoves(kResult, {7});
  book.label("skipped");
  EXPECT_EQ(result(), 0);
}

TEST_P(Opcodes, Choose) {
  offer(book, "Left", "left", 10);
  offer(book, "Right", "right", 20);
  book.emit(Choose, 1);
  book.label("left");
  book.emitMoves(2, {7});
  book.label("right");
  book.emitMoves(3, {8});

  ASSERT_EQ(play(), Signal::Menu);
  ASSERT_TRUE(game().choose(1));
  EXPECT_EQ(resume(), Signal::Finished);
  EXPECT_EQ(slots(1, 3), (Words{20, 0, 8}));
  EXPECT_TRUE(game().state().menu.empty());
}

TEST_P(Opcodes, ChooseTakesOnlyAnEnabledChoice) {
  offer(book, "Pay", "next", 0, false);
  offer(book, "Leave", "next");
  book.emit(Choose, kResult);
  book.label("next");

  ASSERT_EQ(play(), Signal::Menu);
  EXPECT_FALSE(game().choose(0));
  EXPECT_FALSE(game().choose(2));
  EXPECT_FALSE(game().answer(0));
  EXPECT_FALSE(game().answer("Leave"));
  EXPECT_EQ(resume(), Signal::Menu);
  EXPECT_TRUE(game().choose(1));
}

TEST_P(Opcodes, ChooseNeedsMoreThanActions) {
  offer(book, "Pay", "next", 0, false);
  book.emit(OfferAction, book.text("eat"), book.constant(0), book.constant(0));
  book.emit(Choose, kResult);
  book.label("next");
  EXPECT_EQ(error(), "every choice in this menu is disabled, so the reader cannot go on");
}

TEST_P(Opcodes, ChooseInsideAnotherMenu) {
  offer(book, "Outer first", "done", 10);
  book.emit(Call, "condition");
  offer(book, "Outer second", "done", 20);
  book.emit(Choose, 1);
  book.label("condition");
  offer(book, "Inner", "answered", 30);
  book.emit(Choose, 2);
  book.label("answered");
  book.emit(Return);
  book.label("done");

  ASSERT_EQ(play(), Signal::Menu);
  EXPECT_EQ(game().menu().size(), 1);
  EXPECT_EQ(labelsOf(game()), ifNarrated({"Inner"}));
  ASSERT_TRUE(game().choose(0));
  ASSERT_EQ(resume(), Signal::Menu);
  EXPECT_EQ(labelsOf(game()), ifNarrated({"Outer first", "Outer second"}));
  ASSERT_TRUE(game().choose(0));
  EXPECT_EQ(slots(1, 2), (Words{10, 30}));
}

TEST_P(Opcodes, AskText) {
  book.emit(AskText, kResult, book.text("Your name?"), book.text("Stranger"));
  ASSERT_EQ(play(), Signal::AskText);
  EXPECT_EQ(game().text(game().state().question.prompt), "Your name?");
  EXPECT_FALSE(game().choose(0));
  EXPECT_FALSE(game().answer(0));
  EXPECT_FALSE(game().answer(std::string(kMaxTextBytes + 1, 'a')));
  ASSERT_TRUE(game().answer("Жанна"));
  EXPECT_EQ(resume(), Signal::Finished);
  EXPECT_EQ(game().text(slot(kResult)), "Жанна");
}

TEST_P(Opcodes, AskTextFallsBackOnItsDefault) {
  book.emit(AskText, kResult, book.text("Your name?"), book.text("Stranger"));
  ASSERT_EQ(play(), Signal::AskText);
  ASSERT_TRUE(game().answer(""));
  EXPECT_EQ(game().text(slot(kResult)), "Stranger");
}

TEST_P(Opcodes, AskNumber) {
  book.emit(AskNumber, kResult, book.text("How many?"), book.constant(-2), book.constant(5));
  for (const Word answer : {-2, 5}) {
    ASSERT_EQ(play(), Signal::AskNumber);
    EXPECT_EQ(game().text(game().state().question.prompt), "How many?");
    EXPECT_FALSE(game().answer(-3));
    EXPECT_FALSE(game().answer(6));
    EXPECT_FALSE(game().answer("3"));
    ASSERT_TRUE(game().answer(answer));
    EXPECT_EQ(resume(), Signal::Finished);
    EXPECT_EQ(slot(kResult), answer);
  }
}

TEST_P(Opcodes, AskNumberInAnEmptyRange) {
  book.emit(AskNumber, kResult, book.text("How many?"), book.constant(1), book.constant(0));
  EXPECT_EQ(error(), "the reader cannot answer: there is no number from 1 to 0");
}

}  // namespace
}  // namespace ff::test
