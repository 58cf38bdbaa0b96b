#include <algorithm>

#include "runtime/events/Sheet.h"
#include "test/unit/harness/Playing.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

constexpr std::size_t kChecksumSize = 8;

/// Follows pointers, makes texts, rolls, calls, narrates and asks, round and round.
Assembler busyBook() {
  using enum Opcode;
  Assembler code;
  const auto one = code.constant(1);
  const auto six = code.constant(6);
  const auto rain = code.text("rain");
  const auto list = code.type({.kind = format::TypeKind::List, .parts = {0}, .capacity = 4});
  code.variables = {{.role = format::Role::Stat, .name = "rolls", .type = list, .slot = 10},
                    {.role = format::Role::Initial, .name = "rolls", .type = list, .slot = 20}};
  code.items = {{.name = "rope", .label = "Rope"}};
  code.line(1);
  code.emit(Goto, 0);
  code.label("add a roll");
  code.emit(RollByRule, 2, six, six, one, DiceRule::KeepHighest);
  code.emit(Append, 3, 1, 4, 1);
  code.emit(Store, 3, 0, 2, 1);
  code.emit(Return);
  code.section("gate", "The Gate");
  code.emit(Clear, 10, 5);
  code.emit(PointTo, 1, 10, 5);
  code.emit(Call, "add a roll");
  code.emit(Call, "add a roll");
  code.emit(Copy, 20, 10, 5);
  code.emit(Pick, 4, 10);
  code.emit(Element, 3, 1, 4, 1);
  code.emit(Load, 5, 3, 0, 1);
  code.emit(Remove, 1, 4, 1);
  code.emit(Contains, 6, 1, 5, 1);
  code.emit(Sum, 6, 1);
  code.emit(Show, 7, 20, list);
  code.emit(Join, 7, 7, rain);
  code.emit(WriteValue, 10, list);
  code.emitProse(Say, "Rain falls.");
  code.emit(AskText, 8, 7, rain);
  code.emit(AskNumber, 9, rain, one, six);
  code.emit(Offer, "again", rain, one, six);
  code.emit(OfferAction, rain, rain, one);
  code.emit(Choose, 9);
  code.label("again");
  code.emit(GotoValue, one);
  return code;
}

/// Mostly small numbers, since a wild word seldom gets past the verifier.
std::uint32_t anyWord() {
  if (anyFrom(0, 3) > 0) return anyFrom(0, 70);
  return *rc::gen::element<std::uint32_t>(kMaxStateSlots, INT32_MAX, 1U << 31, UINT32_MAX);
}

/// Looks at all that a host can, and gives the first answer that fits.
void lookAndAnswer(Machine& game) {
  std::string seen(game.currentLine().file);
  for (const Sheet::Stat& stat : sheetOf(game).stats) seen += stat.value.shown();
  for (std::size_t index = 0; index < game.menu().size(); ++index) {
    seen.append(game.label(index).text()).append(game.text(game.menu()[index].key));
    if (game.choose(index)) return;
  }
  if (!game.answer(seen)) game.answer(game.state().question.min);
}

/// False if the book is refused. A fault shows as a crash, a hang, or a changed constant.
bool playIfItLoads(std::string bytes) {
  const auto loaded = Book::load(std::move(bytes));
  const Book* book = std::get_if<Book>(&loaded);
  if (book == nullptr) return false;
  for (const Mode mode : {Mode::Narrated, Mode::TextFree}) {
    Machine game(*book, {.stepLimit = 500});
    for (int question = 0; question < 8; ++question) {
      advance(game, mode);
      lookAndAnswer(game);
    }
    const auto constants = std::span(game.state().slots).subspan(book->data().slot_count());
    RC_ASSERT(std::equal(constants.begin(), constants.end(), book->data().constants()->begin()));
  }
  return true;
}

TEST(Mutation, TheUnchangedBookPlaysOn) {
  const Book book = busyBook().load();
  Machine game(book, {});
  for (int question = 0; question < 9; ++question) {
    advance(game);
    ASSERT_NE(game.state().signal, Signal::Failed) << game.state().endMessage;
    lookAndAnswer(game);
  }
}

TEST(Mutation, ChangedCodeIsRefusedOrPlaysSafely) {
  constexpr int kCases = 5000;
  int played = 0;
  expectProperty(
      [&] {
        Assembler book = busyBook();
        for (int changes = anyFrom(1, 3); changes > 0; --changes) {
          const auto address = anyFrom<Address>(0, book.code.size() - 1);
          book.code[address] = anyWord();
          book.labelUses.erase(address);
        }
        book.constants[anyFrom<std::size_t>(0, book.constants.size() - 1)] ^=
            anyFrom(0, 3) == 0 ? static_cast<Word>(anyWord()) : 0;
        if (playIfItLoads(book.bytes())) ++played;
      },
      kCases);
  EXPECT_GT(played, kCases / 10);
}

TEST(Mutation, ChangedBytesUnderARightChecksumAreRefusedOrPlaySafely) {
  constexpr int kCases = 5000;
  std::string unsealed = busyBook().bytes();
  unsealed.resize(unsealed.size() - kChecksumSize);
  int played = 0;
  expectProperty(
      [&] {
        std::string bytes = unsealed;
        for (int changes = anyFrom(1, 2); changes > 0; --changes) {
          bytes[anyFrom<std::size_t>(0, bytes.size() - 1)] = static_cast<char>(anyWord());
        }
        if (playIfItLoads(seal(std::move(bytes)))) ++played;
      },
      kCases);
  EXPECT_GT(played, kCases / 20);
}

}  // namespace
}  // namespace ff::test
