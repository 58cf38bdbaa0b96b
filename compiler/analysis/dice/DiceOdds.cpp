#include "compiler/analysis/dice/DiceOdds.h"

#include <algorithm>
#include <numeric>

// No chance here is computed as the small difference of two large ones, so the rarest outcome has
// the same relative accuracy as the likeliest.
namespace ff {
namespace {

/// The chances of 0, 1, 2 and so on.
using DenseChances = std::vector<double>;

/// Anything smaller becomes 0, because processors are slow at subnormal numbers.
constexpr double kSmallestChance = 1e-300;

/// Costs, in the steps of an `OddsBudget`.
constexpr double kStepsPerOutcome = 20;
constexpr double kStepsPerBinomialTerm = 8;
constexpr double kStepsPerBinomial = 60;

double flushToZero(double chance) { return chance < kSmallestChance ? 0 : chance; }

double sumOf(std::span<const double> chances) {
  return std::accumulate(chances.begin(), chances.end(), 0.0);
}

/// Builds `size` chances outward from the likeliest. `ratio(k)` is that of k + 1 to that of k.
template <typename Ratio>
DenseChances fromRatios(std::size_t size, std::size_t likeliest, Ratio ratio) {
  DenseChances chances(size);
  chances[likeliest] = 1;
  for (std::size_t k = likeliest; k + 1 < size && chances[k] > 0; ++k) {
    chances[k + 1] = flushToZero(chances[k] * ratio(static_cast<double>(k)));
  }
  for (std::size_t k = likeliest; k > 0 && chances[k] > 0; --k) {
    chances[k - 1] = flushToZero(chances[k] / ratio(static_cast<double>(k - 1)));
  }
  const double total = sumOf(chances);
  for (double& chance : chances) chance /= total;
  return chances;
}

/// How many of `count` dice show one of `hits` faces, out of `sides`.
DenseChances binomial(Word count, Word hits, Word sides) {
  const std::int64_t likeliest = std::min<std::int64_t>(count, (count + 1LL) * hits / sides);
  if (hits == 0 || hits == sides) {
    DenseChances certain(count + 1);
    certain[likeliest] = 1;
    return certain;
  }
  const double odds = static_cast<double>(hits) / (sides - hits);
  return fromRatios(count + 1, likeliest, [&](double k) { return odds * (count - k) / (k + 1); });
}

/// The distribution of a sum of identical dice, indexed from its lowest value, as dice are added.
class DiceConvolution {
 public:
  explicit DiceConvolution(Word sides) : sides_(sides) {}

  static double outcomesOf(double count, double sides) { return count * (sides - 1) + 1; }
  static double stepsFor(double count, double sides) { return count * outcomesOf(count, sides); }

  /// A sliding window is accurate only while its sum rises, so the falling half is a mirror image.
  void addDie() {
    const std::size_t size = chances_.size() + sides_ - 1;
    chances_.resize(size);
    next_.resize(size);
    double window = 0;
    for (std::size_t k = 0; 2 * k < size; ++k) {
      window += chances_[k] - (k >= sides_ ? chances_[k - sides_] : 0);
      next_[k] = next_[size - 1 - k] = flushToZero(window / static_cast<double>(sides_));
    }
    std::swap(chances_, next_);
  }

  const DenseChances& chances() const { return chances_; }

 private:
  std::size_t sides_;
  DenseChances chances_ = {1};
  DenseChances next_;
};

DenseChances chancesOfSum(Word count, Word sides) {
  DiceConvolution sum(sides);
  for (Word die = 0; die < count; ++die) sum.addDie();
  return sum.chances();
}

void addScaled(std::span<double> total, std::span<const double> part, double weight) {
  for (std::size_t k = 0; k < part.size(); ++k) total[k] += part[k] * weight;
}

std::vector<ValueChance> outcomesFrom(Word lowest, const DenseChances& chances) {
  std::vector<ValueChance> outcomes;
  outcomes.reserve(chances.size());
  for (const double chance : chances) outcomes.push_back({lowest++, flushToZero(chance)});
  return outcomes;
}

bool affords(OddsBudget& budget, double outcomes, double steps) {
  return outcomes <= kMaxOutcomes && budget.spend(steps + outcomes * kStepsPerOutcome);
}

RollOdds oddsOfSum(Word count, Word sides, OddsBudget& budget) {
  if (!affords(budget, DiceConvolution::outcomesOf(count, sides),
               DiceConvolution::stepsFor(count, sides))) {
    return OddsTooLarge{};
  }
  return Distribution(outcomesFrom(count, chancesOfSum(count, sides)));
}

RollOdds oddsOfHits(Word count, std::int64_t hits, Word sides, OddsBudget& budget) {
  if (hits <= 0) return Distribution::certain(0);
  if (hits >= sides) return Distribution::certain(count);
  if (!affords(budget, count + 1, count * kStepsPerBinomialTerm)) return OddsTooLarge{};
  return Distribution(outcomesFrom(0, binomial(count, static_cast<Word>(hits), sides)));
}

/// How often `count` dice explode in all, up to where the chance is far below the cut-off.
DenseChances chancesOfExplosions(Word count, Word sides) {
  // Enough even for two-sided dice, which explode once each on average.
  const std::size_t size = 2 * count + 400;
  return fromRatios(size, (count - 1) / (sides - 1),
                    [&](double k) { return (k + count) / (k + 1) / sides; });
}

/// The last index that is not in a tail less likely than `rarest`.
std::size_t lastBeforeTail(const DenseChances& chances, double rarest) {
  std::size_t last = chances.size() - 1;
  double tail = chances[last];
  while (tail < rarest) tail += chances[--last];
  return last;
}

/// Each explosion adds the top face, and each die ends on one of the others. The cut is at a total,
/// not at a number of explosions, so that every total below it has its whole chance.
RollOdds oddsOfExploding(Word count, Word sides, OddsBudget& budget) {
  const DenseChances explosions = chancesOfExplosions(count, sides);
  const auto usual = static_cast<double>(lastBeforeTail(explosions, kExplosionCutOff));
  const std::size_t most = lastBeforeTail(explosions, kSmallestChance);
  const double endings = DiceConvolution::outcomesOf(count, sides - 1);
  const double size = usual * sides + endings;
  const double steps = DiceConvolution::stepsFor(count, sides - 1) +
                       static_cast<double>(most) * (endings + kStepsPerBinomialTerm);
  if (!affords(budget, size, steps)) return OddsTooLarge{};

  const DenseChances lastFaces = chancesOfSum(count, sides - 1);
  DenseChances total(static_cast<std::size_t>(size));
  double cutOff = 0;
  for (std::size_t k = 0; k <= most; ++k) {
    const std::span<double> room = std::span(total).subspan(std::min(k * sides, total.size()));
    const std::size_t fitting = std::min(room.size(), lastFaces.size());
    addScaled(room, std::span(lastFaces).first(fitting), explosions[k]);
    cutOff += explosions[k] * sumOf(std::span(lastFaces).subspan(fitting));
  }
  for (; cutOff + total.back() < kExplosionCutOff; total.pop_back()) cutOff += total.back();

  std::vector<ValueChance> outcomes = outcomesFrom(count, total);
  // There can be gaps: `1x6` never comes to 6.
  std::erase_if(outcomes, [&](ValueChance outcome) {
    return (outcome.value - count) % sides >= std::ssize(lastFaces);
  });
  return Distribution(std::move(outcomes), cutOff);
}

/// Splits the rolls by the lowest face that is kept, and by how many dice beat it. Those dice are
/// then a plain sum of dice with fewer sides. The chances count from `kept`.
DenseChances chancesOfHighest(Word count, Word sides, Word kept) {
  DenseChances total(static_cast<std::size_t>(DiceConvolution::outcomesOf(kept, sides)));
  for (Word lowest = 1; lowest <= sides; ++lowest) {
    const DenseChances beating = binomial(count, sides - lowest, sides);
    DiceConvolution excess(sides - lowest);
    for (Word above = 0; above < (lowest < sides ? kept : 1); ++above) {
      if (above > 0) excess.addDie();
      const DenseChances tying = binomial(count - above, 1, lowest);
      const double enoughTie = sumOf(std::span(tying).subspan(kept - above));
      addScaled(std::span(total).subspan(kept * (lowest - 1) + above), excess.chances(),
                flushToZero(beating[above] * enoughTie));
    }
  }
  return total;
}

RollOdds oddsOfKept(const Roll& roll, OddsBudget& budget) {
  const Word kept = std::clamp(roll.threshold, 0, roll.count);
  if (kept == 0) return Distribution::certain(0);
  if (kept == roll.count || roll.sides == 1) return oddsOfSum(kept, roll.sides, budget);

  const double binomials =
      (kept + 1) * (kStepsPerBinomial + roll.count * kStepsPerBinomialTerm / 2);
  const double stepsPerFace = DiceConvolution::stepsFor(kept - 1, roll.sides) + binomials;
  if (!affords(budget, DiceConvolution::outcomesOf(kept, roll.sides), stepsPerFace * roll.sides)) {
    return OddsTooLarge{};
  }
  DenseChances chances = chancesOfHighest(roll.count, roll.sides, kept);
  // By symmetry, keeping the lowest dice has the reversed distribution of keeping the highest.
  if (roll.rule == DiceRule::KeepLowest) std::ranges::reverse(chances);
  return Distribution(outcomesFrom(kept, chances));
}

}  // namespace

RollOdds oddsOf(const Roll& roll, OddsBudget& budget) {
  if (auto problem = roll.problem()) return CannotRoll{std::move(*problem)};
  if (roll.count <= 0 || roll.sides <= 0) return Distribution::certain(0);
  switch (roll.rule) {
    case DiceRule::Sum: break;
    case DiceRule::Exploding: return oddsOfExploding(roll.count, roll.sides, budget);
    case DiceRule::AtLeast:
      return oddsOfHits(roll.count, roll.sides + 1LL - roll.threshold, roll.sides, budget);
    case DiceRule::AtMost: return oddsOfHits(roll.count, roll.threshold, roll.sides, budget);
    case DiceRule::KeepHighest:
    case DiceRule::KeepLowest: return oddsOfKept(roll, budget);
  }
  return oddsOfSum(roll.count, roll.sides, budget);
}

}  // namespace ff
