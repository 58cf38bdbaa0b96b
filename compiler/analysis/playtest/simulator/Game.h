#pragma once

#include <cstring>

#include "vm/Generator.h"

namespace ff::playtest {

/// One simulated game: a row of words in its simulator's memory. The row holds these fields, a bit
/// for each section that the game has entered, and then the slots that the code uses.
class Game {
 public:
  enum Field : std::uint8_t {
    /// Two generators.
    Dice = 0,
    Picks = 8,
    /// It is negative once the game has stopped.
    StepsLeft = 16,
    AnswersLeft = 17,
    SectionsEntered = 18,
    /// The menu so far: `LeadingOffers` plain offers from `FirstOffer` on, and then `Entries`.
    FirstOffer = 19,
    LeadingOffers = 20,
    Entries = 21,
    /// A value of type `section`.
    Section = 22,
    /// The block that follows the call of a shared procedure.
    ReturnTo = 23,
    /// Where its first entry goes in `SimulatorState::entries`. No two rows have the same.
    Menu = 24,
    FirstVisitFlag = 25,
  };

  Game() = default;
  explicit Game(Word* row) : row_(row) {}

  Word* row() const { return row_; }
  Word& operator[](std::size_t position) const { return row_[position]; }

  Generator generator(Field field) const {
    return Generator({word(field), word(field + 2), word(field + 4), word(field + 6)});
  }

  void keep(Field field, const Generator& generator) const {
    const auto [a, b, c, d] = generator.words();
    std::memcpy(row_ + field, &a, sizeof a);
    std::memcpy(row_ + field + 2, &b, sizeof b);
    std::memcpy(row_ + field + 4, &c, sizeof c);
    std::memcpy(row_ + field + 6, &d, sizeof d);
  }

 private:
  std::uint64_t word(std::size_t position) const {
    std::uint64_t value = 0;
    std::memcpy(&value, row_ + position, sizeof value);
    return value;
  }

  Word* row_;
};

/// Where a game's row notes that it has entered a section.
struct VisitFlag {
  static constexpr std::size_t kBits = 32;

  explicit VisitFlag(std::size_t section)
      : position(Game::FirstVisitFlag + section / kBits),
        mask(static_cast<Word>(1U << (section % kBits))) {}

  bool isSetIn(Game game) const { return (game[position] & mask) != 0; }

  std::size_t position;
  Word mask;
};

}  // namespace ff::playtest
