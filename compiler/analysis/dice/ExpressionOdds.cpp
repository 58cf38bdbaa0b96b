#include "compiler/analysis/dice/ExpressionOdds.h"

#include <limits>
#include <ranges>
#include <utility>

#include "compiler/analysis/dice/Arithmetic.h"
#include "compiler/analysis/dice/DiceOdds.h"
#include "compiler/analysis/dice/Evaluate.h"
#include "compiler/frontend/syntax/DiceReader.h"

namespace ff {
namespace {

using ast::Operator;

/// Costs, in the steps of an `OddsBudget`.
constexpr double kStepsPerPair = 8;
constexpr double kStepsPerResult = 30;
constexpr double kStepsPerSortedOutcome = 150;
constexpr double kStepsPerRoll = 200;

double sizeOf(const Distribution& odds) { return static_cast<double>(odds.outcomes().size()); }

/// The chance that at least one of two independent things happens.
double eitherOf(double first, double second) { return first + second - first * second; }

/// Adds up the chances of values that lie close together, from `lowest` up.
class DenseAccumulator {
 public:
  explicit DenseAccumulator(std::int64_t lowest) : lowest_(lowest) {}

  void add(std::int64_t value, double chance) {
    const auto index = static_cast<std::size_t>(value - lowest_);
    if (index >= chances_.size()) chances_.resize(index + 1, kImpossible);
    chances_[index] = std::max(chances_[index], 0.0) + chance;
  }

  std::vector<ValueChance> outcomes() const {
    std::vector<ValueChance> outcomes;
    for (std::int64_t value = lowest_; const double chance : chances_) {
      if (chance >= 0) outcomes.push_back({static_cast<Word>(value), chance});
      ++value;
    }
    return outcomes;
  }

 private:
  /// Marks a value that cannot occur. 0 would not do, since a very rare value's chance rounds to
  /// it.
  static constexpr double kImpossible = -1;

  std::int64_t lowest_;
  std::vector<double> chances_;
};

template <typename Visit>
void forEachPair(Operator op, const Distribution& left, const Distribution& right, Visit visit) {
  for (const ValueChance a : left.outcomes()) {
    for (const ValueChance b : right.outcomes()) {
      visit(calculate(op, a.value, b.value), a.chance * b.chance);
    }
  }
}

/// Visits each of `these` with all the `others` below it, taken as one, and with its equal
/// if `withTies`. That is all that `h`, `l` and comparisons need, and far less than every pair.
template <typename Visit>
void forEachAbove(std::span<const ValueChance> these, std::span<const ValueChance> others,
                  bool withTies, Visit visit) {
  auto next = others.begin();
  double below = 0;
  for (const ValueChance outcome : these) {
    for (; next != others.end() && next->value < outcome.value; ++next) below += next->chance;
    if (next != others.begin()) visit(outcome, ValueChance{others.front().value, below});
    if (withTies && next != others.end() && next->value == outcome.value) visit(outcome, *next);
  }
}

/// Each outcome with its bits flipped, which reverses their order and cannot overflow.
std::vector<ValueChance> mirrored(std::span<const ValueChance> outcomes) {
  std::vector<ValueChance> mirror(outcomes.rbegin(), outcomes.rend());
  for (ValueChance& outcome : mirror) outcome.value = ~outcome.value;
  return mirror;
}

/// For `h` and the comparisons, whose result does not depend on how low the lower operand is.
std::vector<ValueChance> byOrder(Operator op, std::span<const ValueChance> left,
                                 std::span<const ValueChance> right) {
  std::vector<ValueChance> results;
  const auto add = [&](ValueChance a, ValueChance b) {
    results.push_back({static_cast<Word>(calculate(op, a.value, b.value)), a.chance * b.chance});
  };
  forEachAbove(left, right, true, add);
  forEachAbove(right, left, false, [&](ValueChance b, ValueChance a) { add(a, b); });
  return results;
}

/// Evaluates to a distribution. Throws a Diagnostic for what is too large, and for what could stop
/// a game with an error.
class OddsEvaluator {
 public:
  static Distribution number(Word value) { return Distribution::certain(value); }

  Distribution apply(Operator op, const Distribution& left, const Distribution& right,
                     SourceRange range) {
    range_ = range;
    return Distribution(combine(op, left, right), eitherOf(left.cutOff(), right.cutOff()));
  }

  Distribution roll(DiceRule rule, const Distribution& counts, const Distribution& sizes,
                    const Distribution& thresholds, SourceRange range) {
    range_ = range;
    spend(sizeOf(counts) * sizeOf(sizes) * sizeOf(thresholds) * kStepsPerRoll);
    DenseAccumulator accumulator(0);
    double cutOff = eitherOf(counts.cutOff(), eitherOf(sizes.cutOff(), thresholds.cutOff()));
    // The largest rolls go first, because they are the ones that may be refused.
    for (const ValueChance count : std::views::reverse(counts.outcomes())) {
      for (const ValueChance sides : std::views::reverse(sizes.outcomes())) {
        for (const ValueChance threshold : std::views::reverse(thresholds.outcomes())) {
          const Distribution odds = oddsOfOne({rule, count.value, sides.value, threshold.value});
          const double weight = count.chance * sides.chance * threshold.chance;
          for (const auto [value, chance] : odds.outcomes())
            accumulator.add(value, chance * weight);
          cutOff += odds.cutOff() * weight;
        }
      }
    }
    std::vector<ValueChance> outcomes = accumulator.outcomes();
    spend(static_cast<double>(outcomes.size()) * kStepsPerResult);
    return Distribution(std::move(outcomes), cutOff);
  }

 private:
  Distribution oddsOfOne(const Roll& roll) {
    RollOdds odds = oddsOf(roll, budget_);
    if (std::holds_alternative<OddsTooLarge>(odds)) refuseAsTooLarge();
    if (const auto* failure = std::get_if<CannotRoll>(&odds)) {
      throw Diagnostic(Code::BadDice, range_, "{}", failure->problem);
    }
    return std::get<Distribution>(std::move(odds));
  }

  std::vector<ValueChance> combine(Operator op, const Distribution& left,
                                   const Distribution& right) {
    if (op != Operator::Higher && op != Operator::Lower && !isComparison(op)) {
      return byPairs(op, left, right);
    }
    spend((sizeOf(left) + sizeOf(right)) * kStepsPerSortedOutcome);
    if (op != Operator::Lower) return byOrder(op, left.outcomes(), right.outcomes());
    return mirrored(
        byOrder(Operator::Higher, mirrored(left.outcomes()), mirrored(right.outcomes())));
  }

  std::vector<ValueChance> byPairs(Operator op, const Distribution& left,
                                   const Distribution& right) {
    if (divides(op) && std::ranges::binary_search(right.outcomes(), 0, {}, &ValueChance::value)) {
      throw Diagnostic(
          Code::BadDice, range_,
          "this can divide by zero; keep the divisor away from 0, as `(1d6-1)h1` does");
    }
    const double pairs = sizeOf(left) * sizeOf(right);
    spend(pairs * kStepsPerPair);
    const auto [lowest, highest] = boundsOf(op, left, right);
    const auto width = static_cast<double>(highest - lowest + 1);
    if (std::min(width, pairs) > kMaxOutcomes) refuseAsTooLarge();

    if (width <= pairs && width <= kMaxOutcomes) {
      spend(width * kStepsPerResult);
      DenseAccumulator accumulator(lowest);
      forEachPair(op, left, right,
                  [&](auto value, double chance) { accumulator.add(value, chance); });
      return accumulator.outcomes();
    }
    spend(pairs * kStepsPerSortedOutcome);
    std::vector<ValueChance> results;
    forEachPair(op, left, right, [&](auto value, double chance) {
      results.push_back({static_cast<Word>(value), chance});
    });
    return results;
  }

  std::pair<std::int64_t, std::int64_t> boundsOf(Operator op, const Distribution& left,
                                                 const Distribution& right) const {
    auto lowest = std::numeric_limits<std::int64_t>::max();
    auto highest = std::numeric_limits<std::int64_t>::min();
    forEachPair(op, left, right, [&](std::int64_t value, double /*chance*/) {
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    });
    for (const std::int64_t bound : {highest, lowest}) {
      if (std::in_range<Word>(bound)) continue;
      throw Diagnostic(Code::Limit, range_,
                       "overflow: this can come to {}; keep it between -2147483648 and 2147483647",
                       bound);
    }
    return {lowest, highest};
  }

  void spend(double steps) {
    if (!budget_.spend(steps)) refuseAsTooLarge();
  }

  [[noreturn]] void refuseAsTooLarge() const {
    throw Diagnostic(Code::Limit, range_,
                     "this is too large to work out exactly; use fewer dice or fewer sides, or "
                     "roll it with `--roll`");
  }

  OddsBudget budget_;
  /// The subexpression that is being evaluated.
  SourceRange range_;
};

}  // namespace

std::optional<Distribution> oddsOfExpression(const ast::Expr& expr, Diagnostics& diagnostics) {
  try {
    OddsEvaluator evaluator;
    return evaluate(expr, evaluator);
  } catch (const Diagnostic& error) {
    diagnostics.add(error);
    return std::nullopt;
  }
}

}  // namespace ff
