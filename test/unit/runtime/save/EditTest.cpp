#include <regex>

#include "test/unit/runtime/save/Games.h"

namespace ff::test {
namespace {

/// A game that always took the first choice, resumed after an edit of its book.
class Edited {
 public:
  Edited(const std::string& source, int moves, const char* pattern, const char* replacement)
      : book_(compileSource(std::regex_replace(source, std::regex(pattern), replacement)).value()),
        game_(resumed(book_, saveAfter(source, moves))) {
    for (const std::string& event : runSegment(game_)) segment_ += event;
  }

  std::size_t moves() const { return game_.moves(); }
  const Transcript& notices() const { return game_.notices(); }
  bool shows(std::string_view words) const { return segment_.find(words) != std::string::npos; }

 private:
  static std::string saveAfter(const std::string& source, int moves) {
    const Book book = compileSource(source).value();
    Playthrough game(book, {.seed = 1});
    for (runSegment(game); moves-- > 0; runSegment(game)) EXPECT_TRUE(game.choose(0));
    return game.save();
  }

  Book book_;
  Playthrough game_;
  std::string segment_;
};

constexpr const char* kTalk = R"(~ var name = "Bo"
== inn
Will you hear a story, {name}?
* [key a] Yes
    He tells it.
* No
    He sulks.
Where now, {name}?
* North -> inn
* South
    ~ win
)";

TEST(Edit, GivesNoOldAnswerToANewQuestion) {
  const std::string question = "Burn it?\n* [key a] Yes\n    It burns.\n* No\n    It stands.\n";
  for (const std::string& edit : {question + "$&", question + "Do you"}) {
    const Edited game(kTalk, 1, "Will you", edit.c_str());
    EXPECT_EQ(game.moves(), 0);
    EXPECT_FALSE(game.shows("It burns"));
    EXPECT_EQ(game.notices().size(), 1);
  }
}

TEST(Edit, SaysWhenAKeyHasOtherWords) {
  EXPECT_EQ(Edited(kTalk, 1, "Yes", "Gladly").notices(),
            Transcript{R"(Your choice "Yes" now reads "Gladly".)"});
}

TEST(Edit, ResumesAFightWhoseFoeIsRenamed) {
  const Edited game("~ use classic\n== a\n~ fight(\"Trol\", 7, 40)\n~ win\n", 3, "Trol", "Troll");
  EXPECT_EQ(game.moves(), 3);
  EXPECT_EQ(game.notices(),
            Transcript{"This part of the book has been reworded since the game was saved."});
}

constexpr const char* kHoard = R"(~ enum Trade: warrior, theif
~ record Hero
    ~ strenght: int = 1
~ var hero = Hero()
~ var trade = Trade.theif
~ var gold = 5
== vault
* [once] Take it all
    ~ gold += 100
    ~ hero.strenght += 10
    -> hall
* Leave -> hall
== hall
Gold {gold}, might {hero.strenght}, as {trade}, after {visits(vault)}.
* Back -> vault
* Stop
    ~ win
)";

TEST(Edit, KeepsABooksVariableFromALibrarysOfTheSameName) {
  const Edited game(kHoard, 1, "~ enum", "~ use classic\n$&");
  EXPECT_TRUE(game.shows("Gold 105,"));
  EXPECT_EQ(game.notices(), Transcript());
}

TEST(Edit, FollowsAMendedNameOfAnyKind) {
  for (const auto& [old, now] : {std::pair{"strenght", "strength"},
                                 {"theif", "thief"},
                                 {"vault", "vaults"},
                                 {"gold", "golds"}}) {
    const Edited game(kHoard, 1, old, now);
    EXPECT_TRUE(game.shows("Gold 105, might 11, as th") && game.shows("after 1.")) << old;
    EXPECT_EQ(game.notices(), Transcript{'"' + std::string(old) +
                                         R"(" is taken to be what is now ")" + now + "\"."});
  }
}

TEST(Edit, KnowsARenamedSectionByItsWords) {
  const Edited game(kHoard, 1, "vault", "other");
  EXPECT_TRUE(game.shows("after 1."));
  EXPECT_EQ(game.notices(), Transcript{R"("vault" is taken to be what is now "other".)"});
}

TEST(Edit, SaysWhatANewNameMayHaveLost) {
  for (const std::string old : {"strenght", "gold"}) {
    EXPECT_EQ(
        Edited(kHoard, 1, old.c_str(), "other").notices(),
        Transcript{"The book no longer has \"" + old + "\". Under a new name, it starts afresh."});
  }
}

}  // namespace
}  // namespace ff::test
