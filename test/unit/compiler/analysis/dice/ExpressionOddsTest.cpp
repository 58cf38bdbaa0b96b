#include "compiler/analysis/dice/ExpressionOdds.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "compiler/analysis/dice/Substitute.h"
#include "compiler/frontend/syntax/DiceReader.h"

namespace ff::test {
namespace {

using Chances = std::map<Word, double>;

std::optional<Distribution> oddsOfText(std::string_view text) {
  static LineParser parser;
  Diagnostics diagnostics;
  const ast::ExprPtr expr = readDiceExpression({text}, parser, diagnostics);
  if (expr) substitute(*expr, {}, diagnostics);
  EXPECT_TRUE(diagnostics.all().empty());
  return expr ? oddsOfExpression(*expr, diagnostics) : std::nullopt;
}

/// An expression, with its chances found by trying every face. They are empty if it can fail.
struct Sample {
  std::string text;
  Chances chances;
};

/// Adds the sum of each way in which `count` dice can fall.
void addEveryFall(Word count, Word sides, Word sum, double chance, Chances& totals) {
  if (count <= 0 || sides <= 0) {
    totals[sum] += chance;
    return;
  }
  for (Word face = 1; face <= sides; ++face) {
    addEveryFall(count - 1, sides, sum + face, chance / sides, totals);
  }
}

class Sampler {
 public:
  Sample expression(int depth) {
    if (depth == 0) return below(3) == 0 ? small() : roll();
    static const std::vector<std::pair<std::string, std::function<Word(Word, Word)>>> kOperators = {
        {"+", std::plus{}},          {"-", std::minus{}},          {"*", std::multiplies{}},
        {"/", std::divides{}},       {"%", std::modulus{}},        {"==", std::equal_to{}},
        {"!=", std::not_equal_to{}}, {"<", std::less{}},           {"<=", std::less_equal{}},
        {">", std::greater{}},       {">=", std::greater_equal{}}, {"h", std::ranges::max},
        {"l", std::ranges::min}};
    const auto& [symbol, apply] = kOperators[below(std::ssize(kOperators))];
    const Sample left = expression(below(depth));
    const Sample right = expression(below(depth));
    Sample result{fmt::format("({}){}({})", left.text, symbol, right.text)};
    if ((symbol == "/" || symbol == "%") && right.chances.contains(0)) return result;
    for (const auto& [a, p] : left.chances) {
      for (const auto& [b, q] : right.chances) result.chances[apply(a, b)] += p * q;
    }
    return result;
  }

 private:
  Word below(std::ptrdiff_t limit) { return static_cast<Word>(random_() % limit); }

  /// One die, perhaps negated, with a number added.
  Sample small() {
    const Word sides = 1 + below(3);
    const Word sign = below(3) == 0 ? -1 : 1;
    const Word added = below(2);
    Sample sample{fmt::format("{}d{}+{}", sign < 0 ? "-" : "", sides, added)};
    for (Word face = 1; face <= sides; ++face) sample.chances[sign * face + added] = 1.0 / sides;
    return sample;
  }

  Sample roll() {
    const Sample counts = small();
    const Sample sizes = small();
    Sample sample{fmt::format("({})d({})", counts.text, sizes.text)};
    for (const auto& [count, p] : counts.chances) {
      for (const auto& [sides, q] : sizes.chances)
        addEveryFall(count, sides, 0, p * q, sample.chances);
    }
    return sample;
  }

  std::mt19937 random_{1};
};

TEST(ExpressionOdds, MatchEveryWayThatSmallDiceCanFall) {
  Sampler sampler;
  for (int i = 0; i < 2000; ++i) {
    const Sample sample = sampler.expression(i % 4);
    SCOPED_TRACE(sample.text);
    const std::optional<Distribution> odds = oddsOfText(sample.text);
    ASSERT_EQ(odds ? odds->outcomes().size() : 0, sample.chances.size());
    for (const auto& [value, chance] : sample.chances) {
      ASSERT_NEAR(odds->chanceOf(value), chance, 1e-12);
    }
  }
}

TEST(ExpressionOdds, ARolledThresholdServesAllTheDice) {
  // At least 1 on both dice, or else at least 2 on both.
  EXPECT_DOUBLE_EQ(oddsOfText("2d2p(1d2)")->chanceOf(2), 0.5 + 0.5 * 0.25);
}

TEST(ExpressionOdds, CutOffsAddUp) {
  const double one = oddsOfText("1x6")->cutOff();
  EXPECT_GT(one, 0);
  EXPECT_NEAR(oddsOfText("1x6-1x6")->cutOff() / one, 2, 1e-9);
  EXPECT_NEAR(oddsOfText("(1x6)d1")->cutOff() / one, 1, 1e-9);
  EXPECT_NEAR(oddsOfText("(1d2-1)x6")->cutOff() / one, 0.5, 1e-9);
}

TEST(DiceReader, KeepsABracketedNameAsWritten) {
  LineParser parser;
  Diagnostics diagnostics;
  const auto expr = readDiceExpression({"1d[ Weapon  Power #2 ]", 100}, parser, diagnostics);
  ASSERT_TRUE(expr);
  const ast::Expr& sides = *std::get<ast::Dice>(expr->node).sides;
  EXPECT_EQ(std::get<ast::NameRef>(sides.node).name, "Weapon  Power #2");
  EXPECT_EQ(sides.range, (SourceRange{102, 122}));
}

}  // namespace
}  // namespace ff::test
