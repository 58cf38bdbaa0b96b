#include <nlohmann/json.hpp>

#include "runtime/save/Typo.h"
#include "test/unit/runtime/save/Games.h"

namespace ff::test {
namespace {

using nlohmann::json;

constexpr const char* kTreadmill = R"(~ var laps = 0
~ var last = ""
== yard
~ while true
    * Walk
        ~ laps += 1d6
        ~ last = "lap {laps}"
    * Leave -> gate
== gate
* Return -> yard
* Stop
    ~ win
)";

Playthrough walked(const Book& book, std::size_t moves) {
  Playthrough game(book, {.seed = 1});
  for (runSegment(game); game.moves() < moves; runSegment(game)) game.choose(0);
  return game;
}

TEST(SaveFile, StopsGrowingInAGameThatStaysInOneSection) {
  const Book book = compileSource(kTreadmill).value();
  const std::size_t bytes = walked(book, 1'000).save().size();
  EXPECT_LT(walked(book, 3'000).save().size(), bytes + 50);
}

TEST(SaveFile, ResumesAnyNumberOfAnswersInOneSectionUnlessTheBookIsEdited) {
  const Book book = compileSource(kTreadmill).value();
  const std::string save = walked(book, 1'002).save();
  EXPECT_EQ(resumed(book, save).moves(), 1'002);

  const Book edited = compileSource(kEdit + std::string(kTreadmill)).value();
  const Playthrough game = resumed(edited, save);
  EXPECT_EQ(game.moves(), 1'000);
  EXPECT_EQ(game.notices(), Transcript{"The book has changed since this game was saved, so it goes "
                                       "back 2 moves, to the latest point that still fits."});
  EXPECT_EQ(resumed(edited, walked(book, 1'000).save()).notices(), Transcript());
}

TEST(SaveFile, FallsBackOnItsNamesIfItsStateIsUnsafe) {
  const Book book = compileSource(kTreadmill).value();
  Playthrough game = walked(book, 5);
  const json save = json::parse(game.save());
  game.choose(0);
  const Transcript next = runSegment(game);
  for (const auto& [name, value] : json::parse(R"({"next": 1, "section": 3, "calls": "99999",
      "slots": "0", "offers": "99999 0*6", "texts": [[7, "seven"]], "dice": null})")
                                       .get<json::object_t>()) {
    json damaged = save;
    damaged["state"][name] = value;
    game = resumed(book, damaged.dump());
    runSegment(game);
    game.choose(0);
    EXPECT_EQ(runSegment(game), next) << name;
  }
}

TEST(SaveFile, IsRefusedWithTheReason) {
  const std::string id = "~ id \"mill\"\n";
  const Book book = compileSource(id + kTreadmill).value();
  const std::string save = walked(book, 1).save();
  const auto errorOf = [&](const std::string& text) {
    return std::get<SaveError>(Playthrough::resume(book, text));
  };
  const auto with = [&](const char* pointer, const json& value) {
    json changed = json::parse(save);
    changed[json::json_pointer(pointer)] = value;
    return changed.dump();
  };
  EXPECT_EQ(errorOf(""), SaveError::NotASave);
  EXPECT_EQ(errorOf(std::string(100'000, '[')), SaveError::NotASave);
  EXPECT_EQ(errorOf(save.substr(0, save.size() / 2)), SaveError::Damaged);
  EXPECT_EQ(errorOf(with("/stages", json::array())), SaveError::Damaged);
  EXPECT_EQ(errorOf(with("/stages/0/dice/generator", std::string(64, '0'))), SaveError::Damaged);
  EXPECT_EQ(errorOf(with("/version", 2)), SaveError::TooNew);
  EXPECT_EQ(errorOf(with("/book", "other")), SaveError::OtherBook);
  EXPECT_EQ(errorOf(save + std::string(kMaxSaveBytes, ' ')), SaveError::TooLarge);

  const Book silent = compileSource(id + "== yard\n~ win\n").value();
  EXPECT_EQ(std::get<SaveError>(Playthrough::resume(silent, save)), SaveError::NothingFits);
}

TEST(Typo, IsOneSlipOfALetter) {
  for (const auto& [a, b] : {std::pair{"Knok", "Knock"},
                             {"lantren", "lantern"},
                             {"Open the dor", "Open the door"},
                             {"Открыть двер", "Открыть дверь"},
                             {"Wait", "Wait."}}) {
    EXPECT_TRUE(save::differsByTypo(a, b)) << a;
    EXPECT_TRUE(save::differsByTypo(b, a)) << a;
  }
}

TEST(Typo, IsNothingThatTellsChoicesApart) {
  for (const auto& [a, b] : {std::pair{"Go north", "Go south"},
                             {"Pay 10 gold", "Pay 12 gold"},
                             {"Take door A", "Take door B"},
                             {"你向左边走", "你向右边走"},
                             {"key1", "key2"},
                             {"Hit", "Sit"},
                             {"Knock", "Knock"}}) {
    EXPECT_FALSE(save::differsByTypo(a, b)) << a;
  }
}

TEST(Typo, MendsANameOnlyIfNoOtherIsAsNear) {
  using save::Spellings;
  EXPECT_EQ(save::respell({"lantren", "rope"}, {"lantern", "rope"}),
            (Spellings{{"lantren", "lantern"}, {"rope", "rope"}}));
  EXPECT_EQ(save::respell({"ring"}, {"king", "wing"}), Spellings());
  EXPECT_EQ(save::respell({"ring", "king"}, {"king"}), (Spellings{{"king", "king"}}));
}

}  // namespace
}  // namespace ff::test
