#pragma once

#include <string>
#include <variant>

#include "compiler/analysis/dice/Distribution.h"
#include "vm/Dice.h"

namespace ff {

/// A roll of exploding dice is followed until all longer ones together are less likely than this.
inline constexpr double kExplosionCutOff = 1e-15;
/// The most outcomes in one distribution. It has room for `1x1000000`.
inline constexpr std::size_t kMaxOutcomes = 4'000'000;

/// A limit on the work of computing odds. Each job's cost is estimated before it starts, so one
/// that is too large is refused at once, and on every machine alike.
class OddsBudget {
 public:
  /// A step is about one multiplication and addition, so this is about a second.
  static constexpr double kDefaultSteps = 1e9;

  explicit OddsBudget(double steps = kDefaultSteps) : left_(steps) {}

  /// False, with nothing spent, if too little is left.
  bool spend(double steps) {
    if (steps > left_) return false;
    left_ -= steps;
    return true;
  }

 private:
  double left_;
};

/// The VM would stop with this run-time error.
struct CannotRoll {
  std::string problem;
};

/// The VM can roll it, but its odds need more than the budget or `kMaxOutcomes`.
struct OddsTooLarge {};

using RollOdds = std::variant<Distribution, CannotRoll, OddsTooLarge>;

/// The distribution of the total that `Dice::roll` gives this rule, count, sides and threshold.
RollOdds oddsOf(const Roll& roll, OddsBudget& budget);

inline RollOdds oddsOf(const Roll& roll) {
  OddsBudget budget;
  return oddsOf(roll, budget);
}

}  // namespace ff
