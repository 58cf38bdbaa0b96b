#include "compiler/tools/report/solution/Wording.h"

#include <fmt/format.h>

#include <cmath>

#include "runtime/support/Unicode.h"

namespace ff::wording {

using namespace analysis;

Reason reasonFor(Solution::Uncertainty uncertainty) {
  using Uncertainty = Solution::Uncertainty;
  switch (uncertainty) {
    case Uncertainty::Settled:
      return {"settled", "the states may have no end, but those seen so far settle the answer"};
    case Uncertainty::OutOfStates:
      return {"max-states", "the search stopped at its limit, which --max-states can raise"};
    case Uncertainty::OutOfMemory:
      return {"max-memory", "the search stopped at its limit, which --max-memory can raise"};
    case Uncertainty::OutOfTime:
      return {"max-time", "the search stopped at its limit, which --max-time can raise"};
    case Uncertainty::Interrupted: return {"interrupted", "the search was interrupted"};
    case Uncertainty::TypedText:
      return {"typed-text", "the book looks at a text that the reader types"};
    default: return {"too-large", "part of the book is too large to work out"};
  }
}

std::string nameOf(const Book& book, Word section) {
  return section == 0 ? "set-up" : std::string(book.string(book.section(section - 1).name()));
}

std::string valueOf(const Book& book, const OddsByStat& odds, const OddsByStat::Row& row) {
  const TextPool texts(book);
  return Value(book, texts, odds.stat->type(), &row.value).shown() + (row.orMore ? "+" : "");
}

std::string percent(double chance, int decimals) {
  const double least = std::pow(10.0, -decimals - 2);
  if (chance > 0 && chance < least) return fmt::format("{:.2g}%", 100 * chance);
  const bool isNearlySure = chance > 1 - least && chance < 1 - kPrecision;
  return fmt::format("{:.{}f}%", 100 * (isNearlySure ? 1 - least : chance), decimals);
}

std::string percentAtLeast(double chance, int decimals) {
  const double scale = std::pow(10.0, decimals + 2);
  return percent(std::floor(chance * scale) / scale, decimals);
}

std::string percentAtMost(double chance, int decimals) {
  // The sums behind a bound are rounded too, and 90% should not become 90.1% for that.
  constexpr double kRounding = 1 - 1e-12;
  const double scale = std::pow(10.0, decimals + 2);
  return percent(std::min(std::ceil(chance * kRounding * scale) / scale, 1.0), decimals);
}

std::string percent(ChanceBounds chance, int decimals) {
  if (chance.high - chance.low <= kPrecision) return percent(chance.low, decimals);
  return fmt::format("{} to {}", percentAtLeast(chance.low, decimals),
                     percentAtMost(chance.high, decimals));
}

std::string percent(const Odds& odds, int decimals) {
  if (!odds.estimate) return percent(odds.bounds, decimals);
  const auto [value, low, high, games] = *odds.estimate;
  const double reach = std::ceil(1000 * std::max(value - low, high - value)) / 10;
  return fmt::format("{} ± {:.1f}", percent(value, 1), reach);
}

double likelyValueOf(const Odds& odds) {
  return odds.estimate ? odds.estimate->value : odds.bounds.low;
}

std::string barFor(double chance) {
  constexpr int kBarWidth = 20;
  const auto filled = static_cast<int>(std::lround(chance * kBarWidth));
  return fmt::format("{:█<{}}{:░<{}}", "", filled, "", kBarWidth - filled);
}

std::string padded(std::string_view text, int width) {
  return std::string(text) + std::string(std::max(width - unicode::width(text), 0), ' ');
}

}  // namespace ff::wording
