#include "runtime/input/ParsedReply.h"

#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

using enum Opcode;

constexpr Assembler::Operand kAnswer = 1;

ReplyStatus answerWith(Machine& game, std::string_view typed) {
  const auto [status, reply] = parseReply(game, typed);
  if (status == ReplyStatus::Taken) {
    EXPECT_TRUE(give(game, reply));
  }
  return status;
}

/// Each entry carries its position.
Book menuBook() {
  Assembler code;
  code.emit(Offer, "done", code.text("Open Sesame"), code.constant(1), code.constant(1));
  code.emit(Offer, "done", code.text("e"), code.constant(0), code.constant(2));
  code.emit(Offer, "done", code.text("север"), code.constant(0), code.constant(3));
  code.emit(Offer, "done", code.text("север"), code.constant(1), code.constant(4));
  code.emit(Offer, "done", code.constant(0), code.constant(1), code.constant(5));
  code.emit(OfferAction, code.text("eat"), code.text("e"), code.constant(6));
  code.emit(OfferAction, code.text("drink"), code.text("d"), code.constant(7));
  code.emit(Choose, kAnswer);
  code.label("done");
  code.emitEnd();
  return code.load();
}

Book numberBook() {
  Assembler code;
  code.emit(AskNumber, kAnswer, code.constant(0), code.constant(-5), code.constant(400));
  code.emitEnd();
  return code.load();
}

Book nameBook() {
  Assembler code;
  code.emit(AskText, kAnswer, code.constant(0), code.text("Stranger"));
  code.emitEnd();
  return code.load();
}

/// The answer that the book's question gets, or why it gets none.
std::string typing(const Book& book, std::string_view typed) {
  Machine game(book, {});
  const Signal question = game.run();
  const ReplyStatus status = answerWith(game, typed);
  if (status != ReplyStatus::Taken) {
    EXPECT_EQ(game.state().signal, question);
    return status == ReplyStatus::Disabled ? "(disabled)" : "(no match)";
  }
  const Word answer = game.state().slots[kAnswer];
  return question == Signal::AskText ? std::string(game.text(answer)) : std::to_string(answer);
}

TEST(ParseReply, APositionCountsFromOne) {
  const Book book = menuBook();
  EXPECT_EQ(typing(book, "1"), "1");
  EXPECT_EQ(typing(book, " ７\r"), "7");
  EXPECT_EQ(typing(book, "2"), "(disabled)");
  for (const char* typed : {"0", "8", "-1", "18446744073709551617", "", " "}) {
    EXPECT_EQ(typing(book, typed), "(no match)") << typed;
  }
}

TEST(ParseReply, AKeyIsTypedInAnyCaseAndSpacing) {
  EXPECT_EQ(typing(menuBook(), "open   SESAME "), "1");
  EXPECT_EQ(typing(menuBook(), "open"), "(no match)");
}

TEST(ParseReply, AKeyPicksItsFirstEnabledChoice) { EXPECT_EQ(typing(menuBook(), "СЕВЕР"), "4"); }

TEST(ParseReply, AnActionHasTwoKeys) {
  EXPECT_EQ(typing(menuBook(), "drink"), "7");
  EXPECT_EQ(typing(menuBook(), "D"), "7");
}

TEST(ParseReply, EvenADisabledChoiceKeepsItsKeyFromAnAction) {
  EXPECT_EQ(typing(menuBook(), "e"), "(disabled)");
}

TEST(ParseReply, ANumberMustLieInItsRange) {
  const Book book = numberBook();
  EXPECT_EQ(typing(book, " -5 "), "-5");
  EXPECT_EQ(typing(book, "４００"), "400");
  for (const char* typed : {"401", "-6", "4294967297", "ten", ""}) {
    EXPECT_EQ(typing(book, typed), "(no match)") << typed;
  }
}

TEST(ParseReply, ATextIsTidiedAndKeepsItsCase) {
  const Book book = nameBook();
  EXPECT_EQ(typing(book, " Rene\u0301e\r"), "Ren\u00E9e");
  EXPECT_EQ(typing(book, "\x1b[2J"), "\uFFFD[2J");
  EXPECT_EQ(typing(book, "  "), "Stranger");
}

}  // namespace
}  // namespace ff::test
