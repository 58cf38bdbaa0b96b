#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vm/Generator.h"

namespace ff {

/// How a roll's faces make its value. The numbers are operands in released files.
enum class DiceRule : std::uint8_t { Sum, Exploding, AtLeast, AtMost, KeepHighest, KeepLowest };

/// The letters that stand before a rule's threshold, as in `4d6kh3`; empty if it has none.
std::string_view thresholdLetters(DiceRule rule);

struct Roll {
  DiceRule rule = DiceRule::Sum;
  Word count = 0;
  Word sides = 0;
  Word threshold = 0;
  /// Made by `pick` or `draw`, so it is not shown as dice.
  bool isPick = false;
  std::vector<Word> faces;
  Word total = 0;

  /// As an author would write it: "4d6kh3".
  std::string notation() const;
  /// Why these dice cannot be rolled, if they cannot.
  std::optional<std::string> problem() const;
};

/// Where a game's faces come from: a script first, if there is one, and then the generator.
class Dice {
 public:
  explicit Dice(std::uint64_t seed, std::span<const Word> script = {})
      : Dice(Generator(seed), script) {}
  explicit Dice(const Generator& generator, std::span<const Word> script = {})
      : generator_(generator), script_(script.rbegin(), script.rend()) {}

  /// Makes these the next faces that are rolled.
  void load(std::span<const Word> faces) {
    script_.insert(script_.end(), faces.rbegin(), faces.rend());
  }

  /// Fills in the faces and the total, or says what went wrong.
  std::optional<std::string> roll(Roll& roll);

  /// Whether `quickSum` can stand in for `roll`: nothing is scripted, and nothing can go wrong.
  bool canSumQuickly(Word count, Word sides) const {
    return script_.empty() && count <= kMaxQuickDice && sides >= 1 && sides <= kMaxSides;
  }

  template <typename OnFace = std::identity>
  [[gnu::always_inline]] Word quickSum(Word count, Word sides, OnFace onFace = {}) {
    Word total = 0;
    const auto add = [&](Word face) {
      static_cast<void>(onFace(face));
      total += face;
    };
    // With a known count, the commonest roll needs no loop.
    if (count == 2) {
      generator_.roll(2, sides, add);
    } else {
      generator_.roll(count, sides, add);
    }
    return total;
  }

  const Generator& generator() const { return generator_; }
  /// The faces that are still to be used, in order.
  std::vector<Word> script() const { return {script_.rbegin(), script_.rend()}; }

  bool operator==(const Dice&) const = default;

 private:
  /// The sum of this many dice fits a Word, whatever their sides.
  static constexpr Word kMaxQuickDice = 2'000;

  void throwDice(Word count, Word sides, std::vector<Word>& faces);

  Generator generator_;
  /// The next face is at the back.
  std::vector<Word> script_;
};

}  // namespace ff
