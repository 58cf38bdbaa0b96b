#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "test/unit/runtime/save/Games.h"

namespace ff::test {
namespace {

/// One book of rooms, which can be written out under any numbering.
class Dungeon {
 public:
  static constexpr int kRooms = 24;

  explicit Dungeon(std::uint32_t seed) : seed_(seed) {}

  /// Room 0 keeps the number 1, where play starts. Sections stand in the order of their numbers.
  std::string write(std::uint32_t shuffle, std::string_view addedWords = "") const {
    std::vector<int> numbers(kRooms);
    std::iota(numbers.begin(), numbers.end(), 1);
    if (shuffle != 0) std::shuffle(numbers.begin() + 1, numbers.end(), std::mt19937(shuffle));

    std::mt19937 random(seed_);
    const auto anyNumber = [&] { return numbers[random() % kRooms]; };
    std::vector<std::string> sections(kRooms);
    for (const int number : numbers) {
      std::string& text = sections[number - 1];
      text = fmt::format("== {}\n{} {}\n", number, sentence(random), addedWords);
      text += fmt::format("Visit {{visits(here)}}, with {{gold}}.\n* On -> {}\n", anyNumber());
      text += fmt::format("* [once] Search\n    ~ gold += 1d6\n    -> {}\n", anyNumber());
      text += fmt::format("* Camp\n    ~ camp = here\n    -> {}\n* Back -> (camp)\n", anyNumber());
    }
    return fmt::format("~ stat gold = 0\n~ var camp: section = 1\n{}", fmt::join(sections, ""));
  }

 private:
  static std::string sentence(std::mt19937& random) {
    std::string text = "The";
    for (int word = 0; word < 16; ++word) {
      text += ' ';
      for (std::uint32_t left = 3 + random() % 5; left > 0; --left)
        text += static_cast<char>('a' + random() % 26);
    }
    return text + '.';
  }

  std::uint32_t seed_;
};

/// The room's first words, its visits, the gold, and the menu's length.
std::string viewOf(const Playthrough& game) {
  const std::string_view text = game.machine().narration().paragraph.text();
  return fmt::format("{} {} {}", text.substr(0, text.find('.')), text.substr(text.find("Visit")),
                     game.machine().menu().size());
}

void expectSameGameAfterShuffle(std::uint32_t seed, std::string_view addedWords) {
  SCOPED_TRACE(seed);
  const Book first = compileSource(Dungeon(seed).write(0)).value();
  const Book second = compileSource(Dungeon(seed).write(seed, addedWords)).value();
  std::mt19937 random(seed);
  Playthrough original(first, {.seed = seed});
  // Longer than a save's stages reach, so that playing it again from the start is no way out.
  for (runSegment(original); original.moves() < 45; runSegment(original))
    original.take(randomReply(original.machine(), random));

  Playthrough game = resumed(second, original.save());
  EXPECT_EQ(game.notices(),
            Transcript{"The book's sections have been renumbered since the game was saved."});
  for (runSegment(game); original.moves() < 80; runSegment(game), runSegment(original)) {
    ASSERT_EQ(game.moves(), original.moves());
    ASSERT_EQ(viewOf(game), viewOf(original));
    const Reply reply = randomReply(original.machine(), random);
    ASSERT_TRUE(original.take(reply) && game.take(reply));
  }
}

TEST(Renumbering, KeepsTheRoomItsVisitsItsOnceChoicesAndStoredSections) {
  for (std::uint32_t seed = 1; seed <= 5; ++seed) expectSameGameAfterShuffle(seed, "");
}

TEST(Renumbering, IsFollowedWhenEverySectionIsAlsoReworded) {
  for (std::uint32_t seed = 1; seed <= 5; ++seed) expectSameGameAfterShuffle(seed, "Hush.");
}

std::string sceneAfter(const std::string& before, const std::string& after, Transcript& notices) {
  const Book first = compileSource("~ id \"x\"\n" + before).value();
  const Book second = compileSource("~ id \"x\"\n" + after).value();
  Playthrough original(first, {});
  runSegment(original);
  original.choose(0);
  Playthrough game = resumed(second, original.save());
  notices = game.notices();
  runSegment(game);
  game.choose(0);
  return fmt::format("{}", fmt::join(runSegment(game), ""));
}

constexpr std::string_view kFork = R"(== 1
A fork.
* Left -> {0}
* Right -> {1}
== {0}
{2}
* On -> 8
== {1}
{3}
* On -> 9
== 8
Daylight.
~ win
== 9
A pit.
~ lose
)";

TEST(Renumbering, TellsSectionsThatReadAlikeByWhereTheyLead) {
  Transcript notices;
  const std::string scene =
      sceneAfter(fmt::format(kFork, 2, 3, "A corridor.", "A corridor."),
                 fmt::format(kFork, 3, 2, "A corridor.", "A corridor."), notices);
  EXPECT_NE(scene.find("Daylight."), std::string::npos);
}

TEST(Renumbering, GoesBackFromASectionThatIsAlsoWrittenAnew) {
  Transcript notices;
  const std::string scene = sceneAfter(
      fmt::format(kFork, 2, 3, "Moss covers the walls here.", "Water drips on you."),
      fmt::format(kFork, 3, 2, "Bats hang in rows above.", "It smells of sulphur."), notices);
  EXPECT_NE(scene.find("Bats"), std::string::npos);
  ASSERT_EQ(notices.size(), 1);
  EXPECT_NE(notices[0].find("goes back 1 move"), std::string::npos);
}

TEST(Renumbering, IsNotSeenInASectionThatIsOnlyWrittenAnew) {
  Transcript notices;
  const std::string scene = sceneAfter(
      fmt::format(kFork, 2, 3, "Moss covers the walls here.", "Water drips on you."),
      fmt::format(kFork, 2, 3, "Bats hang in rows above.", "It smells of sulphur."), notices);
  EXPECT_NE(scene.find("Daylight."), std::string::npos);
  EXPECT_EQ(notices, Transcript());
}

TEST(SameBook, IsKnownByItsWordsIfItHasNoId) {
  for (std::uint32_t seed = 1; seed <= 5; ++seed) {
    const Book book = compileSource(Dungeon(seed).write(0)).value();
    const Book other = compileSource(Dungeon(seed + 100).write(0)).value();
    const auto refusal = Playthrough::resume(other, Playthrough(book, {}).save());
    ASSERT_TRUE(std::holds_alternative<SaveError>(refusal));
    EXPECT_EQ(std::get<SaveError>(refusal), SaveError::OtherBook);
  }
}

}  // namespace
}  // namespace ff::test
