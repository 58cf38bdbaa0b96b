#pragma once

#include <cstring>

#include "vm/Generator.h"

namespace ff::playtest {

/// One simulated game: a row of words in its simulator's memory. The row holds these fields, the
/// marks of the sections that the game has entered, and then the slots that the code uses.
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
    /// The menu so far is either marks (see Operations.def), or so many entries.
    OfferMarks = 19,
    Entries = 20,
    /// A value of type `section`.
    Section = 21,
    /// The block that follows the call of a shared procedure.
    ReturnTo = 22,
    /// The number of its row.
    Lane = 23,
    FirstVisitMark = 24,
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

}  // namespace ff::playtest
