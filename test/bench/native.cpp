// Plays the benchmark's book at random, and prints how many games were won. It has the rules built
// in and the sections in a table, so it shows what no general engine is likely to beat.
// With `classic`, it plays by the rules of classic.ff.
// Usage: native book.tsv GAMES [classic]

#include <array>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

/// As synthetic.py numbers them.
enum class Kind : std::uint8_t { Plain, Fight, LuckTest, Gift, ItemTest, Gold, Ending };

struct Section {
  Kind kind = Kind::Plain;
  /// A foe's skill, an item, or an amount of gold.
  int figure = 0;
  int foeStamina = 0;
  int exitCount = 0;
  std::array<int, 3> exits{};
};

/// wyrand, which is among the fastest generators of good quality.
class Random {
 public:
  int below(std::uint32_t bound) {
    state_ += 0xa0761d6478bd642f;
    const __uint128_t product = static_cast<__uint128_t>(state_) * (state_ ^ 0xe7037ed1a0b428db);
    const auto word = static_cast<std::uint64_t>(product >> 64 ^ product);
    return static_cast<int>((word >> 32) * bound >> 32);
  }

  int die() { return below(6) + 1; }
  int twoDice() { return die() + die(); }

 private:
  std::uint64_t state_ = 1;
};

/// The first section is number 1.
std::vector<Section> readBook(const char* path) {
  std::vector<Section> book(1);
  std::ifstream file(path);
  Section section;
  for (int kind = 0; file >> kind >> section.figure >> section.foeStamina >> section.exitCount;) {
    section.kind = static_cast<Kind>(kind);
    for (int& exit : section.exits) file >> exit;
    book.push_back(section);
  }
  return book;
}

/// The stamina that is left.
int fight(const Section& foe, int skill, int stamina, Random& random) {
  for (int left = foe.foeStamina; left > 0 && stamina > 0;) {
    const int attack = skill + random.twoDice();
    const int lead = attack - foe.figure - random.twoDice();
    left -= 2 * static_cast<int>(lead > 0);
    stamina -= 2 * static_cast<int>(lead < 0);
  }
  return stamina;
}

/// After each blow, a reader with any Luck left tests it on the toss of a coin. Like `fight`, it
/// has no branch to guess but the loop's, which is quicker even though it rolls dice that go
/// unused.
int classicFight(const Section& foe, int skill, int stamina, int& luck, Random& random) {
  // The harm of a blow: with no test, after an unlucky one, and after a lucky one.
  constexpr std::array kToFoe = {2, 1, 4};
  constexpr std::array kToHero = {2, 3, 1};
  for (int left = foe.foeStamina; left > 0 && stamina > 0;) {
    const int attack = skill + random.twoDice();
    const int lead = attack - foe.figure - random.twoDice();
    const int tests = static_cast<int>(lead != 0) & static_cast<int>(luck > 0) & random.below(2);
    const int result = tests << static_cast<int>(random.twoDice() <= luck);
    luck -= tests;
    left -= kToFoe[result] * static_cast<int>(lead > 0);
    stamina -= kToHero[result] * static_cast<int>(lead < 0);
  }
  return stamina;
}

/// True if the game is won.
template <bool isClassic>
bool play(const std::vector<Section>& book, Random& random, std::int64_t& gold) {
  const int skill = random.die() + 6;
  int stamina = random.twoDice() + 12;
  int luck = random.die() + 6;
  int items = 0;
  for (int number = 1;;) {
    const Section& section = book[number];
    if (section.kind == Kind::Fight) {
      stamina = isClassic ? classicFight(section, skill, stamina, luck, random)
                          : fight(section, skill, stamina, random);
      if (stamina <= 0) return false;
    } else if (section.kind == Kind::LuckTest) {
      number = section.exits[static_cast<int>(random.twoDice() > luck--)];
      continue;
    } else if (section.kind == Kind::ItemTest) {
      number = section.exits[~items >> section.figure & 1];
      continue;
    } else if (section.kind == Kind::Ending) {
      return true;
    }
    items |= static_cast<int>(section.kind == Kind::Gift) << (section.figure & 7);
    gold += section.kind == Kind::Gold ? section.figure : 0;
    number = section.exits[random.below(section.exitCount)];
  }
}

template <bool isClassic>
void playAll(const std::vector<Section>& book, std::int64_t games) {
  Random random;
  std::int64_t wins = 0;
  std::int64_t gold = 0;
  for (; games > 0; --games) wins += static_cast<int>(play<isClassic>(book, random, gold));
  // Printing the gold keeps the compiler from leaving its counting out.
  std::cout << wins << " wins, " << gold << " gold\n";
}

}  // namespace

int main(int argc, char** argv) {
  const bool isClassic = argc == 4 && std::string(argv[3]) == "classic";
  const std::vector<Section> book =
      argc == 3 || isClassic ? readBook(argv[1]) : std::vector<Section>();
  if (book.size() < 2) {
    std::cerr << "usage: native book.tsv GAMES [classic]\n";
    return 2;
  }
  (isClassic ? playAll<true> : playAll<false>)(book, std::stoll(argv[2]));
}
