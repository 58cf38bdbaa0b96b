#pragma once

#include <span>
#include <vector>

#include "vm/Limits.h"

namespace ff {

struct ValueChance {
  Word value = 0;
  double chance = 0;
};

/// The chances of a whole number's values. An outcome is listed only if it can happen, and is
/// listed even if its chance is too small for a double and so is 0, as that of 6,000 on `1000d6`
/// is.
class Distribution {
 public:
  /// The outcomes may come in any order, and the chances of a repeated value add up.
  explicit Distribution(std::vector<ValueChance> outcomes, double cutOff = 0);

  static Distribution certain(Word value) { return Distribution({{value, 1}}); }

  /// Never empty, in rising order, each value once. With `cutOff` their chances add up to 1.
  std::span<const ValueChance> outcomes() const { return outcomes_; }
  /// The chance of the rolls that were left out, because exploding dice have no highest total.
  double cutOff() const { return cutOff_; }

  Word lowest() const { return outcomes_.front().value; }
  Word highest() const { return outcomes_.back().value; }
  double chanceOf(Word value) const;
  double mean() const;
  double standardDeviation() const;

 private:
  std::vector<ValueChance> outcomes_;
  double cutOff_;
};

}  // namespace ff
