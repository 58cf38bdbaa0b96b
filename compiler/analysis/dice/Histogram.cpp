#include "compiler/analysis/dice/Histogram.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace ff {
namespace {

/// Enough for `1d100`.
constexpr std::ptrdiff_t kMaxSingleRows = 100;
constexpr std::int64_t kMaxRangeRows = 40;
/// The least that a percentage shows. A long tail that is less likely is one row.
constexpr double kVisibleChance = 0.0001;
constexpr int kLongestBar = 60;

struct HistogramRow {
  Word first = 0;
  Word last = 0;
  double chance = 0;
  double atLeast = 0;

  std::string label() const {
    return first == last ? std::to_string(first) : fmt::format("{}..{}", first, last);
  }
};

std::ptrdiff_t lengthOfTail(const auto& outcomes) {
  double tail = 0;
  const auto isVisible = [&](ValueChance outcome) {
    return (tail += outcome.chance) >= kVisibleChance;
  };
  return std::ranges::find_if(outcomes, isVisible) - outcomes.begin();
}

/// The outcomes between the tails.
std::span<const ValueChance> bodyOf(const Distribution& odds) {
  const std::span<const ValueChance> all = odds.outcomes();
  if (std::ssize(all) <= kMaxSingleRows && odds.cutOff() == 0) return all;
  return {all.begin() + lengthOfTail(all), all.end() - lengthOfTail(std::views::reverse(all))};
}

/// 1, 2, 5, 10, 20 and so on.
std::int64_t valuesPerRow(std::span<const ValueChance> body) {
  if (std::ssize(body) <= kMaxSingleRows) return 1;
  const std::int64_t values = std::int64_t{body.back().value} - body.front().value + 1;
  for (std::int64_t scale = 1;; scale *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * scale * kMaxRangeRows >= values) return digit * scale;
    }
  }
}

std::vector<HistogramRow> rowsOf(const Distribution& odds) {
  const std::span<const ValueChance> body = bodyOf(odds);
  const auto step = static_cast<double>(valuesPerRow(body));
  // Rows start at round numbers, unless that would leave a short one beside the lowest value.
  const double origin =
      body.front().value - static_cast<double>(odds.lowest()) < step ? odds.lowest() : 0;
  const auto binOf = [&](Word value) { return std::floor((value - origin) / step); };
  const auto rowOf = [&](Word value) {
    return std::clamp(binOf(value), binOf(body.front().value) - 1, binOf(body.back().value) + 1);
  };

  std::vector<HistogramRow> rows;
  for (const auto [value, chance] : odds.outcomes()) {
    if (rows.empty() || rowOf(value) > rowOf(rows.back().first)) rows.push_back({value});
    rows.back().last = value;
    rows.back().chance += chance;
  }
  double atLeast = 0;
  for (HistogramRow& row : std::views::reverse(rows)) row.atLeast = atLeast += row.chance;
  return rows;
}

std::string barOf(double columns) {
  static constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::lround(columns * 8);
  std::string bar = eighths > 0 ? "  " : "";
  for (long whole = 0; whole < eighths / 8; ++whole) bar += "█";
  return bar + kEighths.at(eighths % 8);
}

}  // namespace

std::string histogramOf(const Distribution& odds, int width) {
  const std::vector<HistogramRow> rows = rowsOf(odds);
  std::size_t labelWidth = std::string_view("value").size();
  for (const HistogramRow& row : rows) labelWidth = std::max(labelWidth, row.label().size());
  const auto columns = [&](std::string_view value, std::string_view chance,
                           std::string_view atLeast) {
    return fmt::format("{:>{}}  {:>7}  {:>8}", value, labelWidth, chance, atLeast);
  };

  std::string text = columns("value", "chance", "at least");
  const int longestBar = std::clamp(width - static_cast<int>(text.size()) - 2, 0, kLongestBar);
  const double likeliest = std::ranges::max(rows, {}, &HistogramRow::chance).chance;
  text += '\n';
  for (const HistogramRow& row : rows) {
    text += columns(row.label(), percentageOf(row.chance, rows.size() == 1 && odds.cutOff() == 0),
                    percentageOf(row.atLeast, row.first == odds.lowest()));
    text += barOf(longestBar * row.chance / likeliest) + '\n';
  }
  return text;
}

std::string percentageOf(double chance, bool isCertain) {
  if (isCertain) return "100%";
  if (chance < kVisibleChance / 2) return "<0.01%";
  if (chance >= 1 - kVisibleChance / 2) return ">99.99%";
  return fmt::format("{:.2f}%", 100 * chance);
}

}  // namespace ff
