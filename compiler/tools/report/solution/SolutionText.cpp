#include <fmt/format.h>

#include <cmath>

#include "compiler/analysis/deep/Witness.h"
#include "compiler/tools/report/solution/ReviewText.h"
#include "compiler/tools/report/solution/SolutionReport.h"
#include "compiler/tools/report/solution/Wording.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using namespace analysis;
using namespace wording;

constexpr std::size_t kMaxRowsShown = 40;
constexpr std::size_t kMaxStopsShown = 400;

std::string sampleOf(const Estimate& estimate) {
  return fmt::format("won {} of {} fresh games ({} to {}, with 99% confidence)",
                     percent(estimate.value, 1), fmt::group_digits(estimate.games),
                     percentAtLeast(estimate.low, 1), percentAtMost(estimate.high, 1));
}

/// For a chance that is not exact: what a writer can say of it all the same.
std::string leadAsText(const Solution& solution, Policy policy, const Painter& paint) {
  if (solution.haveBoundsMet() || solution.hasSeveralEnds) return "";
  const auto [low, high] = solution.chance;
  const std::optional<Estimate>& estimate = solution.estimate;
  const auto lines = [&](const std::string& lead, const std::string& basis) {
    return fmt::format("{}\n{}\n\n", paint(Style::Bold, lead), basis);
  };
  if (policy == Policy::Random) {
    if (!estimate) return "";
    return lines(fmt::format("A reader who picks at random wins about {} of games.",
                             percent(std::clamp(estimate->value, low, high), 1)),
                 fmt::format("That is sampled: such a reader {}.", sampleOf(*estimate)));
  }
  const bool isSampled = estimate && estimate->low > low;
  const std::string least = percentAtLeast(isSampled ? std::min(estimate->low, high) : low, 1);
  const std::string most =
      high < 1 - kPrecision && !solution.lacksLogic
          ? fmt::format("and no reader wins more than {}", percentAtMost(high, 1))
          : "and the best may win more";
  return lines(fmt::format("A good reader wins at least {} of games, {}.", least, most),
               isSampled ? fmt::format("The first figure is sampled: the best strategy found {}.",
                                       sampleOf(*estimate))
                         : "That is proved, and not sampled.");
}

std::string chanceAsText(const Solution& solution, Policy policy, const Painter& paint) {
  const std::string_view how =
      policy == Policy::Best ? "with the best play" : "by picking at random";
  const std::string chance = paint(Style::Green, percent(solution.chance, 7));
  std::string text = fmt::format("Chance of winning {}: {}\n", how, chance);
  if (solution.hasSeveralEnds) {
    text = "This book has several endings and no `win`. To count one as winning, use --goal.\n";
    if (solution.chance.high < 1 - kPrecision)
      text += fmt::format("Chance of reaching any `end` {}: {}\n", how, chance);
  }
  const std::string states = fmt::format("{} states", fmt::group_digits(solution.states));
  if (solution.uncertainty != Solution::Uncertainty::None) {
    text += paint(Style::Yellow, fmt::format("These are bounds: {} ({}).",
                                             reasonFor(solution.uncertainty).words, states)) +
            "\n";
  } else if (!solution.hasSeveralEnds) {
    text += paint(Style::Dim,
                  fmt::format("This is exact{} ({}).",
                              solution.lacksLogic ? " only for the logic that is translated" : "",
                              states)) +
            "\n";
  }
  if (policy == Policy::Random) return text;
  return text +
         paint(Style::Dim,
               "The best play is that of a reader who knows the book and sees every variable.") +
         "\n";
}

std::string_view labelOf(const OddsByStat& odds) {
  const std::string_view label = flatbuffers::GetStringView(odds.stat->label());
  return label.empty() ? odds.stat->name()->string_view() : label;
}

std::string statsAsText(const Book& book, const OddsByStat& odds, const Painter& paint) {
  const bool isSampled =
      std::ranges::any_of(odds.rows, [](const auto& row) { return row.estimate.has_value(); });
  std::string text =
      fmt::format("\n{}{}\n", paint(Style::Bold, fmt::format("By starting {}", labelOf(odds))),
                  isSampled ? paint(Style::Dim, ", sampled") : "");
  const std::size_t stride = 1 + ((odds.rows.size() - 1) / kMaxRowsShown);
  for (std::size_t index = 0; index < odds.rows.size(); index += stride) {
    const OddsByStat::Row& row = odds.rows[index];
    const Odds chance{row.chance, row.estimate};
    text += fmt::format("  {:>5}  {}  {:>{}}\n", paint(Style::Plain, valueOf(book, odds, row)),
                        paint(Style::Cyan, barFor(likelyValueOf(chance))), percent(chance, 2),
                        row.estimate ? 12 : 7);
  }
  return text;
}

/// The set-up is left out, unless it has choices or its dice change the chance.
std::vector<Solution::RouteStep> stopsToShow(const Book& book, const Solution& solution) {
  std::vector<Solution::RouteStep> route = solution.route;
  std::vector<std::string> stats;
  for (std::size_t index = 0; index < solution.routeStats.size(); ++index) {
    const OddsByStat& odds = solution.byStats[index];
    stats.push_back(
        fmt::format("{} {}", labelOf(odds), valueOf(book, odds, {solution.routeStats[index]})));
  }
  std::vector<std::string>& picks = route.front().visit.picks;
  if (!stats.empty()) picks.push_back(fmt::format("Start with {}", fmt::join(stats, ", ")));
  const bool changesChance =
      route.size() > 1 && std::abs(route[1].chance.low - route[0].chance.low) > kPrecision;
  if (picks.empty() && !changesChance) route.erase(route.begin());
  return route;
}

std::string routeAsText(const Book& book, std::span<const Solution::RouteStep> route, bool isBest,
                        const Painter& paint) {
  const std::span shown = route.first(std::min(route.size(), kMaxStopsShown));
  int width = 0;
  std::size_t chanceWidth = 6;
  for (const Solution::RouteStep& stop : shown) {
    width = std::max(width, unicode::width(nameOf(book, stop.visit.section)));
    chanceWidth = std::max(chanceWidth, percent(stop.chance, 1).size());
  }

  std::string text = fmt::format(
      "\n{}{}\n", paint(Style::Bold, isBest ? "The best route" : "The best route found"),
      paint(Style::Dim, ", on the likeliest winning dice, with the chance from each section on"));
  for (const auto& [visit, chance] : shown) {
    const std::string name = nameOf(book, visit.section);
    text += fmt::format("  {}  {}",
                        paint(Style::Dim, fmt::format("{:>{}}", percent(chance, 1), chanceWidth)),
                        paint(Style::Cyan, visit.picks.empty() ? name : padded(name, width)));
    text += visit.picks.empty()
                ? "\n"
                : fmt::format("  {}\n", paint(Style::Plain, describePicks(visit.picks)));
  }
  return shown.size() < route.size()
             ? text + fmt::format("  and {} more sections\n", route.size() - shown.size())
             : text;
}

}  // namespace

std::vector<std::string> namesOf(const Book& book, const std::vector<Word>& sections) {
  std::vector<std::string> names;
  names.reserve(sections.size());
  for (const Word section : sections) names.push_back(nameOf(book, section));
  return names;
}

std::string solutionAsText(const Book& book, const Solution& solution, Policy policy,
                           const Painter& paint) {
  std::string text = leadAsText(solution, policy, paint) + chanceAsText(solution, policy, paint);
  // Where any of several endings will do, nothing else has a goal to be measured by.
  if (solution.hasSeveralEnds) return text + reviewAsText(book, solution, policy, paint);
  for (const OddsByStat& odds : solution.byStats) text += statsAsText(book, odds, paint);
  text += reviewAsText(book, solution, policy, paint);
  return solution.route.empty() ? text
                                : text + routeAsText(book, stopsToShow(book, solution),
                                                     solution.haveBoundsMet(), paint);
}

}  // namespace ff
