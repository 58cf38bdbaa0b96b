#include <gtest/gtest.h>
#include <turnto.h>

#include <cerrno>
#include <memory>

#include "compiler/driver/Compilation.h"
#include "test/unit/harness/Assembler.h"

namespace ff::test {
namespace {

using BookHandle = std::unique_ptr<turnto_book, decltype(&turnto_book_close)>;
using GameHandle = std::unique_ptr<turnto_game, decltype(&turnto_game_close)>;

std::string stringOf(turnto_text text) { return {text.data, text.size}; }

std::string compiled(const std::string& source) {
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  if (compilation.hasErrors()) throw std::invalid_argument("this has errors:\n" + source);
  return compilation.bytecode();
}

turnto_status statusOfOpening(std::string_view bytes) {
  turnto_book* book = nullptr;
  const turnto_status status = turnto_book_open(bytes.data(), bytes.size(), &book);
  EXPECT_EQ(book != nullptr, status == TURNTO_OK);
  turnto_book_close(book);
  return status;
}

class Api : public testing::Test {
 protected:
  void open(const std::string& source) {
    const std::string bytes = compiled(source);
    turnto_book* opened = nullptr;
    EXPECT_EQ(turnto_book_open(bytes.data(), bytes.size(), &opened), TURNTO_OK);
    book_.reset(opened);
  }

  void start(const std::string& source) {
    open(source);
    startAgain();
  }

  void startAgain() {
    turnto_game* started = nullptr;
    EXPECT_EQ(turnto_game_start(book(), 7, &started), TURNTO_OK);
    game_.reset(started);
  }

  turnto_status restore(std::string_view save) {
    turnto_game* restored = nullptr;
    const turnto_status status = turnto_game_restore(book(), save.data(), save.size(), &restored);
    game_.reset(restored);
    return status;
  }

  const turnto_event& advanceTo(turnto_event_kind kind) {
    const turnto_event* event = turnto_advance(game());
    while (event->kind != kind && event->kind < TURNTO_EVENT_MENU) event = turnto_advance(game());
    EXPECT_EQ(event->kind, kind);
    return *event;
  }

  void choose(std::size_t index) {
    advanceTo(TURNTO_EVENT_MENU);
    EXPECT_EQ(turnto_choose(game(), index), TURNTO_OK);
  }

  std::string save() {
    turnto_text json{};
    EXPECT_EQ(turnto_save(game(), &json), TURNTO_OK);
    return stringOf(json);
  }

  std::int32_t number(const char* name) {
    std::int32_t value = -1;
    EXPECT_EQ(turnto_read_number(game(), name, &value), TURNTO_OK) << name;
    return value;
  }

  turnto_text text(const char* name) {
    turnto_text value{};
    EXPECT_EQ(turnto_read_text(game(), name, &value), TURNTO_OK) << name;
    return value;
  }

  turnto_book* book() { return book_.get(); }
  turnto_game* game() { return game_.get(); }
  void closeBook() { book_.reset(); }

 private:
  BookHandle book_{nullptr, turnto_book_close};
  GameHandle game_{nullptr, turnto_game_close};
};

const std::string kFord = R"(~ var luck = 0
== bank
* Wade
    ~ luck += 1d1000000
    -> island
== island
* Rest -> island
* Swim
    ~ win
)";

const std::string kCrew = R"(~ enum Rank: cook, mate
~ record Hand
    ~ name: text
    ~ rank: Rank
~ stat AIR [label "Air left"] = 5
~ var crew: list(Hand, 3) = [Hand("Ada", cook), Hand("Bo", mate)]
~ var afloat = true
~ item rope "A coil of rope"
~ item oar
== deck
~ AIR -= 2
~ give(rope, 4)
* Go on
    ~ win
)";

TEST_F(Api, RefusesWhatIsNoBook) {
  const std::string bytes = compiled(kFord);
  EXPECT_EQ(statusOfOpening(bytes), TURNTO_OK);
  EXPECT_EQ(statusOfOpening({}), TURNTO_NOT_A_BOOK);
  EXPECT_EQ(statusOfOpening(kFord), TURNTO_NOT_A_BOOK);
  EXPECT_EQ(statusOfOpening(bytes.substr(0, bytes.size() - 1)), TURNTO_DAMAGED);

  Assembler newer;
  newer.emitEnd();
  ++newer.formatVersion;
  EXPECT_EQ(statusOfOpening(newer.bytes()), TURNTO_TOO_NEW);
}

TEST_F(Api, SaysWhyAFileCannotBeRead) {
  turnto_book* opened = nullptr;
  EXPECT_EQ(turnto_book_open_file("no such book.ffb", &opened), TURNTO_CANNOT_READ);
  EXPECT_EQ(errno, ENOENT);
  EXPECT_EQ(turnto_book_open_file(".", &opened), TURNTO_CANNOT_READ);
  EXPECT_EQ(errno, EISDIR);
}

TEST_F(Api, AGameOutlivesItsBooksHandle) {
  start(kFord);
  closeBook();
  choose(0);
  choose(1);
  EXPECT_EQ(advanceTo(TURNTO_EVENT_END).outcome, TURNTO_OUTCOME_WIN);
}

TEST_F(Api, Narrates) {
  start("== gate: The Gate\nA *thin* **rain**.\n~ let a = 4d6kh3\n~ let b = 1d1\n~ lose \"Wet\"\n");
  const turnto_event* event = &advanceTo(TURNTO_EVENT_SECTION);
  EXPECT_EQ(stringOf(event->section), "gate");
  EXPECT_EQ(stringOf(event->text), "The Gate");

  event = &advanceTo(TURNTO_EVENT_PARAGRAPH);
  EXPECT_EQ(stringOf(event->text), "A thin rain.");
  ASSERT_EQ(event->span_count, 2);
  const auto fieldsOf = [](const turnto_span& span) {
    return std::tuple(span.begin, span.end, span.is_italic, span.is_bold);
  };
  EXPECT_EQ(fieldsOf(event->spans[0]), std::tuple(2U, 6U, true, false));
  EXPECT_EQ(fieldsOf(event->spans[1]), std::tuple(7U, 11U, false, true));

  event = &advanceTo(TURNTO_EVENT_ROLL);
  EXPECT_EQ(stringOf(event->text), "4d6kh3");
  ASSERT_EQ(event->face_count, 4);
  const std::int32_t* faces = event->faces;
  EXPECT_EQ(event->total,
            faces[0] + faces[1] + faces[2] + faces[3] - *std::min_element(faces, faces + 4));
  EXPECT_EQ(stringOf(advanceTo(TURNTO_EVENT_ROLL).text), "1d1");

  event = &advanceTo(TURNTO_EVENT_END);
  EXPECT_EQ(event->outcome, TURNTO_OUTCOME_LOSE);
  EXPECT_EQ(stringOf(event->text), "Wet");
}

TEST_F(Api, ListsChoicesAndTakesOnlyOneThatIsOpen) {
  start(R"(~ var oil = 0
~ action lamp "Trim the lamp"
    ~ oil += 1
== gate
* [needs oil > 0] *Burn* it -> gate
* [key knock] Knock **hard**
    ~ win
)");
  EXPECT_EQ(turnto_choose(game(), 0), TURNTO_DOES_NOT_FIT);
  ASSERT_EQ(advanceTo(TURNTO_EVENT_MENU).choice_count, 3);
  EXPECT_FALSE(turnto_choice_at(game(), 0)->is_enabled);
  EXPECT_TRUE(turnto_choice_at(game(), 2)->is_action);
  EXPECT_EQ(turnto_choice_at(game(), 3), nullptr);
  EXPECT_EQ(turnto_choose(game(), 0), TURNTO_DOES_NOT_FIT);
  EXPECT_EQ(turnto_choose(game(), 3), TURNTO_DOES_NOT_FIT);
  EXPECT_EQ(turnto_answer_number(game(), 1), TURNTO_DOES_NOT_FIT);

  const turnto_choice& knock = *turnto_choice_at(game(), 1);
  EXPECT_EQ(stringOf(knock.text), "Knock hard");
  EXPECT_EQ(stringOf(knock.key), "knock");
  ASSERT_EQ(knock.span_count, 1);
  EXPECT_EQ(knock.spans[0].begin, 6);

  EXPECT_EQ(turnto_choose(game(), 1), TURNTO_OK);
  EXPECT_EQ(turnto_choice_at(game(), 0), nullptr);
}

TEST_F(Api, AsksForTextsAndNumbers) {
  start(R"(~ var name = ""
~ var age = 0
== desk
~ name = ask("Name?", "Nobody")
~ age = ask_number("Age?", 3, 9)
~ win
)");
  EXPECT_EQ(stringOf(advanceTo(TURNTO_EVENT_ASK_TEXT).default_answer), "Nobody");
  const std::string typed = " Zoe\u0308\n";
  EXPECT_EQ(turnto_answer_text(game(), typed.data(), typed.size()), TURNTO_OK);

  const turnto_event& question = advanceTo(TURNTO_EVENT_ASK_NUMBER);
  EXPECT_EQ(std::tuple(stringOf(question.text), question.min, question.max),
            std::tuple("Age?", 3, 9));
  EXPECT_EQ(turnto_answer_number(game(), 10), TURNTO_DOES_NOT_FIT);
  EXPECT_EQ(turnto_answer_number(game(), 9), TURNTO_OK);
  advanceTo(TURNTO_EVENT_END);
  EXPECT_EQ(stringOf(text("name")), "Zo\u00EB");
  EXPECT_EQ(number("age"), 9);
}

TEST_F(Api, SaysWhereABookFailed) {
  start("~ var zero = 0\n== pit\n~ zero = 1 / zero\n~ win\n");
  const turnto_event& error = advanceTo(TURNTO_EVENT_ERROR);
  EXPECT_EQ(std::tuple(stringOf(error.text), stringOf(error.file), error.line),
            std::tuple("division by zero", "book.ff", 3U));
}

TEST_F(Api, ReadsVariables) {
  start(kCrew);
  advanceTo(TURNTO_EVENT_MENU);
  EXPECT_EQ(number("AIR"), 3);
  EXPECT_EQ(number("initial(AIR)"), 5);
  EXPECT_EQ(number("afloat"), 1);
  EXPECT_EQ(number("crew"), 2);
  EXPECT_EQ(number("crew[2].rank"), 1);
  const turnto_text first = text("crew[1].name");
  EXPECT_EQ(stringOf(text("crew[2].rank")), "mate");
  EXPECT_EQ(stringOf(first), "Ada");

  std::int32_t value = -1;
  EXPECT_EQ(turnto_read_number(game(), "crew[1].name", &value), TURNTO_NOT_A_NUMBER);
  for (const char* name : {"", "air", "rope", "AIR.x", "crew[0]", "crew[3]", "crew[1", "crew.name",
                           "crew[1].", "initial(afloat)", "initial()"}) {
    EXPECT_EQ(turnto_read_number(game(), name, &value), TURNTO_UNKNOWN_NAME) << name;
  }
  EXPECT_EQ(value, -1);
}

TEST_F(Api, CountsItemsAndListsTheSheet) {
  start(kCrew);
  advanceTo(TURNTO_EVENT_MENU);
  std::int32_t count = -1;
  EXPECT_EQ(turnto_count_item(game(), "rope", &count), TURNTO_OK);
  EXPECT_EQ(count, 4);
  EXPECT_EQ(turnto_count_item(game(), "oar", &count), TURNTO_OK);
  EXPECT_EQ(count, 0);
  EXPECT_EQ(turnto_count_item(game(), "AIR", &count), TURNTO_UNKNOWN_NAME);

  std::string sheet;
  for (std::size_t index = 0; turnto_sheet_at(game(), index) != nullptr; ++index) {
    const turnto_entry& entry = *turnto_sheet_at(game(), index);
    sheet += stringOf(entry.label) + (entry.is_item ? " x" : " ") + stringOf(entry.value) + ";";
  }
  EXPECT_EQ(sheet, "Air left 3;A coil of rope x4;");
}

TEST_F(Api, UndoingAndChoosingAgainGivesTheSameDice) {
  start(kFord);
  EXPECT_EQ(turnto_undo(game()), TURNTO_NOTHING_TO_UNDO);
  choose(0);
  const std::int32_t total = advanceTo(TURNTO_EVENT_ROLL).total;
  EXPECT_EQ(turnto_undo(game()), TURNTO_OK);
  EXPECT_EQ(stringOf(advanceTo(TURNTO_EVENT_MENU).section), "bank");
  EXPECT_EQ(number("luck"), 0);
  choose(0);
  EXPECT_EQ(advanceTo(TURNTO_EVENT_ROLL).total, total);
}

TEST_F(Api, SkipsRollsAndPlaysTheSameGame) {
  const std::string book =
      "~ var luck = 1d1000000\n== ford\n* Wade\n    ~ luck += 4d1000kh3\n"
      "    ~ luck += 2d1000\n    Wet.\n    -> ford\n";
  start(book);
  choose(0);
  advanceTo(TURNTO_EVENT_ROLL);
  advanceTo(TURNTO_EVENT_MENU);
  const std::int32_t luck = number("luck");
  const std::string saved = save();

  start(book);
  turnto_skip_rolls(game(), true);
  EXPECT_EQ(turnto_advance(game())->kind, TURNTO_EVENT_SECTION);
  choose(0);
  EXPECT_EQ(turnto_undo(game()), TURNTO_OK);
  choose(0);
  EXPECT_EQ(turnto_advance(game())->kind, TURNTO_EVENT_PARAGRAPH);
  EXPECT_EQ(number("luck"), luck);
  EXPECT_EQ(save(), saved);

  turnto_skip_rolls(game(), false);
  choose(0);
  EXPECT_EQ(turnto_advance(game())->kind, TURNTO_EVENT_ROLL);
}

TEST_F(Api, RestoresASave) {
  start(kFord);
  choose(0);
  advanceTo(TURNTO_EVENT_MENU);
  const std::int32_t luck = number("luck");
  ASSERT_EQ(restore(save()), TURNTO_OK);
  EXPECT_EQ(turnto_notice_at(game(), 0), nullptr);
  EXPECT_EQ(stringOf(advanceTo(TURNTO_EVENT_MENU).section), "island");
  EXPECT_EQ(number("luck"), luck);
}

TEST_F(Api, SaysWhatAnEditDidToASave) {
  const std::string id = "~ id \"ford\"\n";
  start(id + kFord);
  choose(0);
  advanceTo(TURNTO_EVENT_MENU);
  const std::string json = save();
  open(id + "~ var luck = 0\n== bank\n* Fly\n    ~ win\n");
  ASSERT_EQ(restore(json), TURNTO_OK);
  ASSERT_NE(turnto_notice_at(game(), 0), nullptr);
  EXPECT_GT(turnto_notice_at(game(), 0)->size, 0);
  EXPECT_EQ(stringOf(advanceTo(TURNTO_EVENT_MENU).section), "bank");
}

TEST_F(Api, TheStepLimitHoldsForGamesThatAreStartedOrRestoredAfterwards) {
  start("~ var n = 0\n== mill\n* Grind\n    ~ while n < 1000\n        ~ n += 1\n    ~ win\n");
  advanceTo(TURNTO_EVENT_MENU);
  const std::string json = save();
  const auto grindsTo = [&](turnto_event_kind kind) {
    advanceTo(TURNTO_EVENT_MENU);
    EXPECT_EQ(turnto_choose(game(), 0), TURNTO_OK);
    advanceTo(kind);
  };

  turnto_book_limit_steps(book(), 500);
  grindsTo(TURNTO_EVENT_END);
  startAgain();
  grindsTo(TURNTO_EVENT_ERROR);
  ASSERT_EQ(restore(json), TURNTO_OK);
  grindsTo(TURNTO_EVENT_ERROR);
  ASSERT_EQ(turnto_undo(game()), TURNTO_OK);
  grindsTo(TURNTO_EVENT_ERROR);

  for (const std::uint64_t steps : {std::uint64_t{0}, std::uint64_t{50'000}, UINT64_MAX}) {
    turnto_book_limit_steps(book(), steps);
    ASSERT_EQ(restore(json), TURNTO_OK);
    grindsTo(TURNTO_EVENT_END);
  }
}

TEST_F(Api, RefusesWhatIsNoSaveOfThisBook) {
  start(kFord);
  choose(0);
  const std::string json = save();
  EXPECT_EQ(restore("[]"), TURNTO_NOT_A_SAVE);
  EXPECT_EQ(restore({}), TURNTO_NOT_A_SAVE);
  open("~ title \"Another\"\n~ author \"Someone\"\n" + kFord);
  EXPECT_EQ(stringOf(turnto_book_cover(book())->author), "Someone");
  EXPECT_EQ(restore(json), TURNTO_OTHER_BOOK);
  EXPECT_EQ(game(), nullptr);
}

}  // namespace
}  // namespace ff::test
