#include "compiler/analysis/dice/Distribution.h"

#include <algorithm>
#include <cmath>

namespace ff {
namespace {

void mergeRepeats(std::vector<ValueChance>& sorted) {
  std::size_t kept = 0;
  for (const ValueChance outcome : sorted) {
    if (kept > 0 && sorted[kept - 1].value == outcome.value) {
      sorted[kept - 1].chance += outcome.chance;
    } else {
      sorted[kept++] = outcome;
    }
  }
  sorted.resize(kept);
}

/// Dividing by the listed chances keeps their rounding from growing with the size of the values.
template <typename Measure>
double average(std::span<const ValueChance> outcomes, Measure measure) {
  long double sum = 0;
  long double weight = 0;
  for (const auto [value, chance] : outcomes) {
    sum += measure(static_cast<long double>(value)) * chance;
    weight += chance;
  }
  return static_cast<double>(sum / weight);
}

}  // namespace

Distribution::Distribution(std::vector<ValueChance> outcomes, double cutOff)
    : outcomes_(std::move(outcomes)), cutOff_(cutOff) {
  if (!std::ranges::is_sorted(outcomes_, {}, &ValueChance::value)) {
    std::ranges::sort(outcomes_, {}, &ValueChance::value);
  }
  mergeRepeats(outcomes_);
}

double Distribution::chanceOf(Word value) const {
  const auto found = std::ranges::lower_bound(outcomes_, value, {}, &ValueChance::value);
  return found != outcomes_.end() && found->value == value ? found->chance : 0;
}

double Distribution::mean() const {
  return average(outcomes_, [](long double value) { return value; });
}

double Distribution::standardDeviation() const {
  return std::sqrt(average(outcomes_, [centre = mean()](long double value) {
    return (value - centre) * (value - centre);
  }));
}

}  // namespace ff
